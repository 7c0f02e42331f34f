// Package bench holds the benchmarks that time whole features through the browser's
// routes and the command line, beside the peers. docs/figures.md has the results.
//
// They read the corpus from ZHENGMING_SHARED, and the peers' binaries from HUNALIGN
// and FAST_ALIGN.
package bench
