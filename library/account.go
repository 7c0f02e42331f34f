package library

import (
	"context"
	"strings"
	"time"
	"unicode/utf8"

	"zhengming/data"
	"zhengming/problem"
	"zhengming/web/auth"
)

// SessionLength is how long a sign-in lasts.
const SessionLength = 30 * 24 * time.Hour

// minPassword is the fewest characters in a password.
const minPassword = 10

// Users returns the accounts.
func (l *Library) Users(ctx context.Context) ([]data.User, error) {
	return data.Get(ctx, l.db, (*data.Tx).Users)
}

// AddUser makes an account.
func (l *Library) AddUser(ctx context.Context, name string, role auth.Role, password string) error {
	if err := tidy("name", &name); err != nil {
		return err
	}
	if name == "" {
		return problem.New(problem.Invalid, "An account needs a name.")
	}
	hash, err := hashPassword(password)
	if err != nil {
		return err
	}
	return l.db.Update(ctx, func(tx *data.Tx) error {
		if _, err := tx.UserNamed(name); err == nil {
			return problem.New(problem.Conflict, "There is already an account named %s.", name)
		} else if !problem.Is(err, problem.NotFound) {
			return err
		}
		return tx.SaveUser(data.User{Name: name, Role: role, PasswordHash: hash})
	})
}

// SetPassword changes an account's password, and signs it out everywhere.
func (l *Library) SetPassword(ctx context.Context, name, password string) error {
	hash, err := hashPassword(password)
	if err != nil {
		return err
	}
	return l.changeUser(ctx, name, func(tx *data.Tx, user data.User) error {
		user.PasswordHash = hash
		return tx.SaveUser(user)
	})
}

// SetRole changes an account's role, and signs it out everywhere.
func (l *Library) SetRole(ctx context.Context, name string, role auth.Role) error {
	return l.changeUser(ctx, name, func(tx *data.Tx, user data.User) error {
		user.Role = role
		return tx.SaveUser(user)
	})
}

// RemoveUser removes an account. Its decisions keep its name.
func (l *Library) RemoveUser(ctx context.Context, name string) error {
	return l.changeUser(ctx, name, (*data.Tx).DeleteUser)
}

func (l *Library) changeUser(ctx context.Context, name string, change func(*data.Tx, data.User) error) error {
	return l.db.Update(ctx, func(tx *data.Tx) error {
		user, err := tx.UserNamed(name)
		if problem.Is(err, problem.NotFound) {
			return problem.New(problem.NotFound, "There is no account named %s. 'zhengming user list' shows them.", name)
		} else if err != nil {
			return err
		}
		return change(tx, user)
	})
}

func hashPassword(password string) (string, error) {
	if utf8.RuneCountInString(password) < minPassword {
		return "", problem.New(problem.Invalid, "The password is too short. Use at least %d characters.", minPassword)
	}
	return auth.HashPassword(password), nil
}

// SignIn checks a password and returns the token of a new session.
func (l *Library) SignIn(ctx context.Context, name, password string) (token string, err error) {
	user, err := data.Get(ctx, l.db, func(tx *data.Tx) (data.User, error) { return tx.UserNamed(strings.TrimSpace(name)) })
	if err != nil && !problem.Is(err, problem.NotFound) {
		return "", err
	}
	if !auth.CheckPassword(user.PasswordHash, password) {
		return "", problem.New(problem.Forbidden, "The name or the password is wrong.")
	}
	token = auth.NewToken()
	return token, l.db.Update(ctx, func(tx *data.Tx) error {
		return tx.AddSession(auth.HashToken(token), user.ID, time.Now().Add(SessionLength))
	})
}

// SignOut ends a session.
func (l *Library) SignOut(ctx context.Context, token string) error {
	return l.db.Update(ctx, func(tx *data.Tx) error { return tx.DeleteSession(auth.HashToken(token)) })
}

// SessionUser returns whose session it is: a visitor, if it is unknown or has expired.
func (l *Library) SessionUser(ctx context.Context, token string) (auth.User, error) {
	user, err := data.Get(ctx, l.db, func(tx *data.Tx) (data.User, error) { return tx.SessionUser(auth.HashToken(token)) })
	if problem.Is(err, problem.NotFound) {
		return auth.User{}, nil
	}
	return auth.User{Name: user.Name, Role: user.Role}, err
}
