package web

import "zhengming/handlers"

func readerRoutes(*handlers.Site) []route { return nil }
