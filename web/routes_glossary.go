package web

import "zhengming/handlers"

func glossaryRoutes(*handlers.Site) []route { return nil }
