// Prints the calls of the packages named on the command line, tests included, in the form that ../go.ts returns.
package main

import (
	"encoding/json"
	"flag"
	"go/ast"
	"go/token"
	"go/types"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/tools/go/packages"
)

type place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

type call struct {
	place
	Column  int      `json:"column"`
	Name    string   `json:"name"`
	Targets []place  `json:"targets"`
	MayRun  *[]place `json:"mayRun,omitempty"`
}

type judge struct {
	root string
	fset *token.FileSet
	// The name of each function literal that has one, as in `name := func() {}`, by the literal's position.
	literalNames map[token.Position]token.Pos
	// Variables that stand for a function: those names, fields of named structs, and package-level variables.
	holders map[token.Position]bool
}

// position ignores //line comments, and is the same in a package and in its copy for tests.
func (j *judge) position(pos token.Pos) token.Position { return j.fset.PositionFor(pos, false) }

// places is empty for a position outside the workspace.
func (j *judge) places(pos token.Pos) []place {
	at := j.position(pos)
	file, err := filepath.Rel(j.root, at.Filename)
	if err != nil || !filepath.IsLocal(file) {
		return []place{}
	}
	return []place{{filepath.ToSlash(file), at.Line}}
}

func (j *judge) noteLiteral(name ast.Expr, values []ast.Expr) {
	if literal, ok := values[0].(*ast.FuncLit); ok {
		j.literalNames[j.position(literal.Pos())] = name.Pos()
		j.holders[j.position(name.Pos())] = true
	}
}

func (j *judge) noteHolders(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.AssignStmt:
		if node.Tok == token.DEFINE && len(node.Lhs) == 1 {
			j.noteLiteral(node.Lhs[0], node.Rhs)
		}
	case *ast.ValueSpec:
		if node.Type == nil && len(node.Names) == 1 && len(node.Values) == 1 {
			j.noteLiteral(node.Names[0], node.Values)
		}
	case *ast.TypeSpec:
		if fields, ok := node.Type.(*ast.StructType); ok {
			for _, field := range fields.Fields.List {
				for _, name := range field.Names {
					j.holders[j.position(name.Pos())] = true
				}
			}
		}
	}
	return true
}

// calleeName is nil for a call of something with no name, such as a table's entry.
func calleeName(info *types.Info, callee ast.Expr) *ast.Ident {
	var generic *ast.Ident
	switch callee := ast.Unparen(callee).(type) {
	case *ast.Ident:
		return callee
	case *ast.SelectorExpr:
		return callee.Sel
	case *ast.IndexExpr:
		generic = calleeName(info, callee.X)
	case *ast.IndexListExpr:
		generic = calleeName(info, callee.X)
	}
	if _, ok := info.Instances[generic]; ok {
		return generic
	}
	return nil
}

// A conversion is listed with no targets, so that taking it for a call counts as wrong.
func (j *judge) callAt(info *types.Info, node *ast.CallExpr, running map[token.Position][]place) (call, bool) {
	name := calleeName(info, node.Fun)
	if name == nil || info.Uses[name] == nil {
		return call{}, false
	}
	found := call{place: j.places(name.Pos())[0], Column: j.position(name.Pos()).Column, Name: name.Name, Targets: []place{}}
	mayRun, known := running[j.position(node.Lparen)]
	if known {
		found.MayRun = &mayRun
	}
	switch object := info.Uses[name].(type) {
	case *types.Func:
		found.Targets = j.places(object.Pos())
	case *types.Var:
		if object.Kind() == types.PackageVar || j.holders[j.position(object.Pos())] {
			found.Targets = j.places(object.Pos())
		}
		return found, known || len(found.Targets) > 0
	}
	return found, true
}

func main() {
	log.SetFlags(0)
	withRunning := flag.Bool("running", true, "work out what can run at each call")
	flag.Parse()
	root, err := os.Getwd()
	if err != nil {
		log.Fatal(err)
	}
	j := &judge{root, token.NewFileSet(), map[token.Position]token.Pos{}, map[token.Position]bool{}}
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax, Tests: true, Fset: j.fset}, flag.Args()...)
	if err != nil {
		log.Fatal(err)
	}
	if packages.PrintErrors(loaded) > 0 {
		log.Fatal("The packages do not compile, so they cannot be judged.")
	}

	files := []string{}
	infos := map[*ast.File]*types.Info{}
	var trees []*ast.File
	for _, pkg := range loaded {
		for _, tree := range pkg.Syntax {
			if at := j.places(tree.Pos()); len(at) > 0 && !slices.Contains(files, at[0].File) {
				files, trees, infos[tree] = append(files, at[0].File), append(trees, tree), pkg.TypesInfo
				ast.Inspect(tree, j.noteHolders)
			}
		}
	}
	var running map[token.Position][]place
	name := "go/types of " + runtime.Version()
	if *withRunning {
		running, name = j.whatRuns(loaded), name+", with VTA"
	}
	calls := []call{}
	for _, tree := range trees {
		for node := range ast.Preorder(tree) {
			if node, ok := node.(*ast.CallExpr); ok {
				if found, ok := j.callAt(infos[tree], node, running); ok {
					calls = append(calls, found)
				}
			}
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(map[string]any{"judge": name, "files": files, "calls": calls}); err != nil {
		log.Fatal(err)
	}
}
