package web

import "zhengming/handlers"

// RouteNames lists every route as "METHOD /path".
func RouteNames() []string {
	var names []string
	for _, r := range routes(&handlers.Site{}) {
		names = append(names, r.method+" "+r.path)
	}
	return names
}
