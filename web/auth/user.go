// Package auth says who is asking and what they may do.
package auth

import "context"

// Role is a level of access. Each includes those before it.
type Role int

// The roles. A visitor has not signed in, and sees only published works.
const (
	Visitor Role = iota
	Reader
	Editor
)

func (r Role) String() string { return [...]string{"visitor", "reader", "editor"}[r] }

// User is whoever makes a request.
type User struct {
	// Name is empty for visitors, and for the owner.
	Name string
	Role Role
}

// Can reports whether the user has at least the given role.
func (u User) Can(role Role) bool { return u.Role >= role }

type userKey struct{}

// With returns a context that acts as user.
func With(ctx context.Context, user User) context.Context {
	return context.WithValue(ctx, userKey{}, user)
}

// AsOwner returns a context that acts as whoever holds the database file: a command,
// a background run, or a browser on a server without sign-in.
func AsOwner(ctx context.Context) context.Context { return With(ctx, User{Role: Editor}) }

// From returns the context's user. It is a visitor unless someone has said otherwise,
// so a forgotten check shows too little and never too much.
func From(ctx context.Context) User {
	user, _ := ctx.Value(userKey{}).(User)
	return user
}
