package data

import (
	"time"

	"zhengming/web/auth"
)

// User is an account.
type User struct {
	ID           int64
	Name         string
	Role         auth.Role
	PasswordHash string
	CreatedAt    time.Time
}

type session struct {
	TokenHash string `gorm:"primaryKey"`
	UserID    int64
	ExpiresAt int64
}

// Users returns the accounts in order of name.
func (tx *Tx) Users() ([]User, error) { return all[User](tx.orm.Order("name")) }

// UserNamed returns the account of that name, in any case.
func (tx *Tx) UserNamed(name string) (User, error) {
	return one[User](tx.orm.Where("name = ?", name), "account")
}

// SaveUser adds or changes an account, and signs it out everywhere.
func (tx *Tx) SaveUser(user User) error {
	if err := tx.orm.Save(&user).Error; err != nil {
		return err
	}
	return tx.orm.Where("user_id = ?", user.ID).Delete(&session{}).Error
}

// DeleteUser removes an account. Its decisions keep its name.
func (tx *Tx) DeleteUser(user User) error { return tx.orm.Delete(&user).Error }

// AddSession signs a user in until the given time, and forgets expired sessions.
func (tx *Tx) AddSession(tokenHash string, userID int64, expires time.Time) error {
	if err := tx.orm.Where("expires_at < ?", time.Now().Unix()).Delete(&session{}).Error; err != nil {
		return err
	}
	return tx.orm.Create(&session{tokenHash, userID, expires.Unix()}).Error
}

// SessionUser returns whose session it is.
func (tx *Tx) SessionUser(tokenHash string) (User, error) {
	return one[User](tx.orm.Where("id = (SELECT user_id FROM sessions WHERE token_hash = ? AND expires_at >= ?)", tokenHash, time.Now().Unix()), "session")
}

// DeleteSession signs a session out.
func (tx *Tx) DeleteSession(tokenHash string) error {
	return tx.orm.Delete(&session{TokenHash: tokenHash}).Error
}
