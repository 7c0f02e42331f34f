package ingest

import (
	"context"
	"errors"
	"io"
	"runtime"
	"sync"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// pdfPool compiles PDFium on first use. It sees no files, and a gigabyte of memory at most.
var pdfPool = sync.OnceValues(func() (pdfium.Pool, error) {
	const pagesInGigabyte = 1 << 14
	return webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
		MaxTotal: 2, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().WithMemoryLimitPages(pagesInGigabyte).
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling),
	})
})

func readPDF(ctx context.Context, o *opened, out *prose) error {
	type result struct {
		pages []pdfPage
		err   error
	}
	done := make(chan result, 1)
	go func() { // PDFium cannot be stopped while it is compiled, or within a page
		defer func() {
			if recover() != nil {
				done <- result{err: o.damaged()}
			}
		}()
		pages, err := pdfPages(ctx, o.File)
		done <- result{pages, err}
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case r := <-done:
		if r.err == nil {
			r.err = checkTextLayer(o.File, r.pages)
		}
		if r.err == nil {
			writePages(r.pages, out)
		}
		return r.err
	}
}

func pdfPages(ctx context.Context, file File) ([]pdfPage, error) {
	pool, err := pdfPool()
	if err != nil {
		return nil, err
	}
	engine, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return nil, err
	}
	defer engine.Close()
	doc, err := engine.OpenDocument(&requests.OpenDocument{File: &file.Bytes})
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return nil, file.encrypted()
	} else if err != nil {
		return nil, file.damaged()
	}
	length, err := engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: doc.Document})
	if err != nil {
		return nil, file.damaged()
	}
	var pages []pdfPage
	for i, size := 0, 0; i < length.PageCount && ctx.Err() == nil; i++ {
		page, err := readPage(engine, doc.Document, i)
		if err != nil {
			return nil, file.invalid("is damaged at page %d. Save or download it again.", i+1)
		}
		if size += page.size(); size > MaxFileSize {
			return nil, file.tooMuchText()
		}
		pages = append(pages, page)
	}
	return pages, ctx.Err()
}

func readPage(engine pdfium.Pdfium, doc references.FPDF_DOCUMENT, index int) (page pdfPage, err error) {
	loaded, err := engine.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: requests.Page{ByIndex: &requests.PageByIndex{Document: doc, Index: index}}})
	if err != nil {
		return page, err
	}
	defer engine.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage}) //nolint:errcheck // the engine is closed soon after
	if label, err := engine.FPDF_GetPageLabel(&requests.FPDF_GetPageLabel{Document: doc, Page: index}); err == nil {
		page.number = label.Label
	}
	layer := &textLayer{engine: engine, page: loaded.TextPage}
	page.lines = layer.lines()
	return page, layer.err
}

// checkTextLayer refuses a scan, which may still bear a library's stamp on each page.
func checkTextLayer(file File, pages []pdfPage) error {
	lines := map[string]bool{}
	for _, page := range pages {
		for _, line := range page.lines {
			if key := headingKey(line.text); key != "" {
				lines[key] = true
			}
		}
	}
	if len(lines) == 0 || 2*len(lines) < len(pages) {
		return file.invalid("has no text layer. Run OCR on it, then use the text.")
	}
	return nil
}
