package web

import "zhengming/handlers"

func concordanceRoutes(*handlers.Site) []route { return nil }
