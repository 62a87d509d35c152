//go:build ignore

package main

import (
	"bytes"
	"crypto/sha1"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"os"
	"path"
	"path/filepath"
	"sort"
	"strings"
	"time"
	"unicode/utf16"
)

// record is one line of a capture. Its type is written first.
type record map[string]interface{}

type function struct {
	path, name string
	start, end token.Position
	// The body's opening bracket, where its first block starts.
	body token.Position
	// Of its start, in UTF-16 units.
	column int
	id     int
}

type section struct {
	root    string
	started time.Time
	lines   bytes.Buffer
	// By the name that a cover profile gives their file.
	functions map[string][]*function
	// By folder and name.
	tests map[[2]string]*function
	count int
}

func (s *section) write(kind string, fields record) {
	text, err := json.Marshal(fields)
	check(err)
	fmt.Fprintf(&s.lines, "{\"type\":%q,%s\n", kind, text[1:])
}

func (s *section) relative(file string) string {
	relative, err := filepath.Rel(s.root, file)
	check(err)
	if relative == "." {
		return ""
	}
	return filepath.ToSlash(relative)
}

// addFile returns the functions that are declared in it, and those that are values at its top level.
func (s *section) addFile(file string, isMeasured bool) (found []*function) {
	source, err := os.ReadFile(file)
	sum := sha1.Sum(source)
	fields := record{"path": s.relative(file), "hash": base64.RawURLEncoding.EncodeToString(sum[:])}
	if about, _ := os.Stat(file); err != nil || about.ModTime().After(s.started) && about.ModTime().Before(time.Now()) {
		fields["hash"] = ""
	}
	if !isMeasured {
		fields["measured"] = false
	}
	s.write("file", fields)
	places := token.NewFileSet()
	tree, _ := parser.ParseFile(places, file, source, 0)
	add := func(name string, node ast.Node, body *ast.BlockStmt) {
		at := func(position token.Pos) token.Position { return places.PositionFor(position, false) }
		start := at(node.Pos())
		column := len(utf16.Encode([]rune(string(source[start.Offset-start.Column+1:start.Offset])))) + 1
		found = append(found, &function{s.relative(file), name, start, at(node.End()), at(body.Pos()), column, -1})
	}
	ast.Inspect(tree, func(node ast.Node) bool {
		switch it := node.(type) {
		case *ast.FuncDecl:
			if it.Body != nil && (isMeasured || it.Recv == nil) {
				add(it.Name.Name, it, it.Body)
			}
		case *ast.FuncLit:
			add("", it, it.Body)
		}
		return true
	})
	return
}

func notAfter(place token.Position, line, column int) bool {
	return place.Line < line || place.Line == line && place.Column <= column
}

// idsOf writes the innermost function of each block, unless it is written already.
func (s *section) idsOf(blocks []string) []int {
	sort.Strings(blocks)
	ids, seen := []int{}, map[*function]bool{nil: true}
	for _, block := range blocks {
		var line, column int
		colon := strings.LastIndexByte(block, ':')
		fmt.Sscanf(block[colon+1:], "%d.%d", &line, &column)
		var inner *function
		for _, each := range s.functions[block[:colon]] {
			if notAfter(each.body, line, column) && !notAfter(each.end, line, column) {
				inner = each
			}
		}
		if seen[inner] {
			continue
		}
		seen[inner] = true
		if inner.id < 0 {
			inner.id, s.count = s.count, s.count+1
			fields := record{"id": inner.id, "path": inner.path, "line": inner.start.Line, "column": inner.column, "endLine": inner.end.Line}
			if inner.name != "" {
				fields["name"] = inner.name
			}
			s.write("function", fields)
		}
		ids = append(ids, inner.id)
	}
	sort.Ints(ids)
	return ids
}

func readRuns() (runs []run) {
	logs, err := os.ReadDir(filepath.Join(work, "logs"))
	check(err)
	for _, log := range logs {
		text, err := os.ReadFile(filepath.Join(work, "logs", log.Name()))
		check(err)
		for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
			var each run
			if decoder.Decode(&each) != nil {
				break
			}
			runs = append(runs, each)
		}
	}
	sort.SliceStable(runs, func(a, b int) bool { return runs[a].Dir < runs[b].Dir })
	return
}

func (s *section) note(code, format string, names []string) {
	if len(names) > 3 {
		names = append(names[:3:3], fmt.Sprintf("and %d more", len(names)-3))
	}
	if len(names) > 0 {
		message := fmt.Sprintf(format, strings.Join(names, ", "))
		fmt.Fprintln(os.Stderr, "callscope:", message)
		s.write("note", record{"code": code, "message": message})
	}
}

func writeSection(root string, packages []goPackage, started time.Time, args []string, status int) {
	s := &section{root: root, started: started, functions: map[string][]*function{}, tests: map[[2]string]*function{}}
	folder, err := os.Getwd()
	check(err)
	narrowing := []string{}
	if os.Getenv("CALLSCOPE_NARROWED") == "yes" {
		narrowing = args
	}
	s.write("capture", record{"format": "callscope-capture-v1", "runner": "go", "root": root,
		"folder": s.relative(resolved(folder)), "startedAt": started.UTC().Format(time.RFC3339), "arguments": narrowing})
	runs, ran := readRuns(), map[string]bool{}
	for _, each := range runs {
		ran[each.Dir] = true
	}
	var outside, lost, unbuilt []string
	_, namesPackages := readArguments(args)
	for _, each := range packages {
		for _, name := range append(each.GoFiles, each.CgoFiles...) {
			s.functions[path.Join(each.ImportPath, name)] = s.addFile(filepath.Join(each.Dir, name), true)
		}
		if !ran[each.Dir] {
			if !namesPackages && status != 0 && len(each.TestGoFiles)+len(each.XTestGoFiles) > 0 && resolved(each.Module.Dir) == resolved(folder) {
				unbuilt = append(unbuilt, each.ImportPath)
			}
			continue
		}
		for _, name := range append(each.TestGoFiles, each.XTestGoFiles...) {
			for _, test := range s.addFile(filepath.Join(each.Dir, name), false) {
				s.tests[[2]string{each.Dir, test.name}] = test
			}
		}
	}
	for _, each := range runs {
		if each.Name == "" {
			outside = append(outside, each.Blocks...)
		} else if test := s.tests[[2]string{each.Dir, each.Name}]; test != nil {
			if each.Lost {
				lost = append(lost, each.Name)
			}
			s.write("test", record{"id": test.path + "::" + each.Name, "path": test.path, "line": test.start.Line,
				"outcome": each.Outcome, "cases": math.Max(1, float64(each.Cases)),
				"seconds": math.Round(each.Seconds*1e4) / 1e4, "functions": s.idsOf(each.Blocks)})
		}
	}
	if len(outside) > 0 {
		s.write("outside", record{"functions": s.idsOf(outside)})
	}
	s.note("lost-process", "What %s ran is missing: Go writes no coverage after a panic or a time-out.", lost)
	s.note("not-loaded", "The tests of %s could not be built, so they are missing.", unbuilt)
	s.write("end", record{"exitCode": status})
	check(os.WriteFile(filepath.Join(work, "section"), s.lines.Bytes(), 0o600))
}
