package web_test

import (
	"testing"

	"zhengming/web/webtest"
)

func TestMain(m *testing.M) { webtest.Main(m) }
