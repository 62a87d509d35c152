// For each line of input, type-checks the module in the current folder with its tests, and prints one line of JSON.
// Unlike the compiler, it goes on after errors, also into the packages that import a broken one.
package main

import (
	"bufio"
	"encoding/json"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf16"
)

type record = map[string]any

var (
	positions = token.NewFileSet()
	outside   = importer.ForCompiler(positions, "source", nil)
	module    = os.Args[1]
)

type run struct {
	packages    map[string]*types.Package
	Files       []string `json:"files"`
	Errors      []record `json:"errors"`
	Definitions []record `json:"definitions"`
}

func (r *run) Import(path string) (*types.Package, error) {
	if path != module && !strings.HasPrefix(path, module+"/") {
		return outside.Import(path)
	}
	if r.packages[path] == nil {
		folder := filepath.Clean("." + strings.TrimPrefix(path, module))
		found, _ := build.ImportDir(folder, 0)
		r.packages[path] = r.check(path, folder, append(found.GoFiles, found.TestGoFiles...))
		r.check(path+"_test", folder, found.XTestGoFiles)
	}
	return r.packages[path], nil
}

func (r *run) check(path, folder string, names []string) *types.Package {
	var files []*ast.File
	for _, name := range names {
		name = filepath.Join(folder, name)
		text, _ := os.ReadFile(name)
		file, _ := parser.ParseFile(positions, name, text, 0)
		files, r.Files = append(files, file), append(r.Files, name)
		if len(os.Args) > 2 && !strings.HasSuffix(name, "_test.go") {
			r.outline(name, text, file)
		}
	}
	config := types.Config{Importer: r, Error: func(err error) {
		problem := err.(types.Error)
		at := positions.Position(problem.Pos)
		r.Errors = append(r.Errors, record{"file": at.Filename, "line": at.Line, "endLine": at.Line, "message": problem.Msg})
	}}
	checked, _ := config.Check(path, positions, files, nil)
	return checked
}

func (r *run) outline(name string, text []byte, file *ast.File) {
	offset := func(at token.Pos) int { return len(utf16.Encode([]rune(string(text[:positions.Position(at).Offset])))) }
	for _, declaration := range file.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok {
			continue
		}
		parameters := []record{}
		for _, field := range function.Type.Params.List {
			_, isRest := field.Type.(*ast.Ellipsis)
			parameters = append(parameters, record{"start": offset(field.Pos()), "end": offset(field.End()), "isRequired": !isRest})
		}
		r.Definitions = append(r.Definitions, record{
			"file": name, "name": function.Name.Name, "nameEnd": offset(function.Name.End()), "parameters": parameters,
			"start": offset(function.Pos()), "end": offset(function.End()), "open": offset(function.Type.Params.Opening) + 1,
		})
	}
}

func main() {
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		r := &run{packages: map[string]*types.Package{}, Errors: []record{}}
		filepath.WalkDir(".", func(folder string, entry fs.DirEntry, _ error) error {
			if entry.IsDir() && folder != "." && (entry.Name()[0] == '.' || entry.Name() == "testdata") {
				return filepath.SkipDir
			}
			if entry.IsDir() {
				r.Import(filepath.Join(module, folder))
			}
			return nil
		})
		json.NewEncoder(os.Stdout).Encode(r)
		os.Args = os.Args[:2]
	}
}
