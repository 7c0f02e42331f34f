package web

import "zhengming/handlers"

func fileRoutes(*handlers.Site) []route { return nil }
