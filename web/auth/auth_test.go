package auth

import (
	"fmt"
	"strings"
	"testing"
)

func TestPasswordMatchesOnlyItself(t *testing.T) {
	hash := HashPassword("Sīmǎ Qiān 司馬遷")
	if !CheckPassword(hash, "Si\u0304ma\u030c Qia\u0304n 司馬遷") {
		t.Error("the password, typed with combining marks, was refused")
	}
	if CheckPassword(hash, "Sima Qian 司馬遷") || CheckPassword("", "") {
		t.Error("a wrong password was accepted")
	}
	if strings.Contains(hash, "司馬遷") || hash == HashPassword("Sīmǎ Qiān 司馬遷") {
		t.Errorf("%q is not a salted hash", hash)
	}
}

func TestGuessesAreLimitedWithoutLockingTheOwnerOut(t *testing.T) {
	var attempts Attempts
	for i := range perPair + 1 {
		if allowed := attempts.Begin([]string{"ban", " BAN"}[i%2], "stranger"); allowed != (i < perPair) {
			t.Errorf("guess %d: allowed is %v", i+1, allowed)
		}
	}
	for range 2 * perAccount {
		if !attempts.Begin("ban", "home") {
			t.Fatal("the owner was refused")
		}
		attempts.Succeed("ban", "home")
	}
}

func TestOneAddressCannotTryEveryAccount(t *testing.T) {
	var attempts Attempts
	for i := range perAddress + 1 {
		if allowed := attempts.Begin(fmt.Sprint("user", i), "stranger"); allowed != (i < perAddress) {
			t.Errorf("guess %d: allowed is %v", i+1, allowed)
		}
	}
}
