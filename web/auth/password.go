package auth

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

// scheme names Argon2id with the costs in derive: two passes over 19 MiB.
const scheme = "argon2id-t2-m19456"

func derive(password, salt string) string {
	// One password may reach us composed or not, from different keyboards.
	return hex.EncodeToString(argon2.IDKey([]byte(norm.NFC.String(password)), []byte(salt), 2, 19456, 1, 32))
}

// HashPassword returns "scheme$salt$hash".
func HashPassword(password string) string {
	salt := rand.Text()
	return scheme + "$" + salt + "$" + derive(password, salt)
}

// CheckPassword reports whether the password is the one that was hashed. It takes
// as long on an empty hash, so the time does not show which accounts exist.
func CheckPassword(hashed, password string) bool {
	salt, want, _ := strings.Cut(strings.TrimPrefix(hashed, scheme+"$"), "$")
	return subtle.ConstantTimeCompare([]byte(derive(password, salt)), []byte(want)) == 1
}

// NewToken returns a session's secret.
func NewToken() string { return rand.Text() }

// HashToken is what is stored of a token, so that a backup signs nobody in.
func HashToken(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}
