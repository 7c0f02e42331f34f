package ingest

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"slices"
	"strings"

	"zhengming/problem"
)

// openArchive tells Word from Excel. It trusts the sizes in the archive's
// directory, as archive/zip gives no more than they state.
func (o *opened) openArchive() (err error) {
	const mostParts = 100_000 // the directory alone of more would take much memory
	if bytes.Count(o.Bytes, []byte("PK\x01\x02")) > mostParts {
		return problem.New(problem.TooLarge, "%s holds more than the limit of %d parts. Save the text alone in a new file.", o.Name, mostParts)
	}
	if o.archive, err = zip.NewReader(bytes.NewReader(o.Bytes), int64(len(o.Bytes))); err != nil {
		return o.damaged()
	}
	var size uint64
	for _, part := range o.archive.File {
		if size += min(part.UncompressedSize64, MaxUnpackedSize+1); size > MaxUnpackedSize {
			return o.unpacksTooLarge()
		}
		if part.Flags&1 != 0 {
			return o.encrypted()
		}
	}
	switch {
	case o.part("word/document") != nil:
		o.format = Word
	case o.part("xl/workbook") != nil:
		o.format = Excel
	case o.part("content") != nil:
		return o.invalid("is an OpenDocument file. Save it from LibreOffice as .docx or .xlsx, and use that.")
	default:
		return o.invalid("is a zip archive, not a Word or Excel file. Unpack it, and use the files inside.")
	}
	return nil
}

// part returns the first XML part of the archive whose name begins as given, or nil.
func (o *opened) part(prefix string) *zip.File {
	i := slices.IndexFunc(o.archive.File, func(f *zip.File) bool {
		return strings.HasPrefix(f.Name, prefix) && strings.HasSuffix(f.Name, ".xml")
	})
	if i < 0 {
		return nil
	}
	return o.archive.File[i]
}

// gunzip measures the content before it keeps any.
func gunzip(file File) (File, error) {
	r, err := gzip.NewReader(bytes.NewReader(file.Bytes))
	if err != nil {
		return file, file.damaged()
	}
	size, err := io.Copy(io.Discard, io.LimitReader(r, MaxFileSize+1))
	if err != nil || r.Reset(bytes.NewReader(file.Bytes)) != nil {
		return file, file.damaged()
	}
	if err := CheckSize(file.Name+", unpacked,", size); err != nil {
		return file, err
	}
	file.Bytes = make([]byte, size)
	_, err = io.ReadFull(r, file.Bytes)
	return file, err
}

func (f File) damaged() error {
	return f.invalid("is damaged or incomplete. Save or download it again.")
}

func (f File) unpacksTooLarge() error {
	return problem.New(problem.TooLarge, "%s unpacks to more than the limit of %d MB. Divide it into smaller files.", f.Name, MaxUnpackedSize>>20)
}

func (f File) tooMuchText() error {
	return problem.New(problem.TooLarge, "%s holds more than the limit of %d MB of text. Divide it into smaller files.", f.Name, MaxFileSize>>20)
}
