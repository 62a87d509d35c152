//go:build ignore

// Prints the functions of the Go files that are named on its input, one path a line.
package main

import (
	"bufio"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
)

type definition struct {
	File     string `json:"file"`
	Name     string `json:"name"`
	Start    int    `json:"start"`
	End      int    `json:"end"`
	Receiver string `json:"receiver,omitempty"`
	Package  string `json:"package"`
}

func main() {
	definitions := []definition{}
	positions := token.NewFileSet()
	for paths := bufio.NewScanner(os.Stdin); paths.Scan(); {
		file, err := parser.ParseFile(positions, paths.Text(), nil, parser.SkipObjectResolution)
		if err != nil {
			log.Fatal(err)
		}
		for _, declaration := range file.Decls {
			function, ok := declaration.(*ast.FuncDecl)
			if !ok {
				continue
			}
			start, end := positions.Position(function.Pos()), positions.Position(function.End())
			found := definition{paths.Text(), function.Name.Name, start.Line, end.Line, "", file.Name.Name}
			if function.Recv != nil {
				found.Receiver = types.ExprString(function.Recv.List[0].Type)
			}
			definitions = append(definitions, found)
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(definitions); err != nil {
		log.Fatal(err)
	}
}
