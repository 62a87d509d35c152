package main

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/callgraph"
	"golang.org/x/tools/go/callgraph/vta"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"
)

// written lists the named functions of the workspace that a node is, or that it wraps if the compiler made it.
func (j *judge) written(node *callgraph.Node, seen map[*callgraph.Node]bool) []place {
	if seen[node] {
		return nil
	}
	seen[node] = true
	if node.Func.Syntax() == nil {
		var wrapped []place
		for _, edge := range node.Out {
			wrapped = append(wrapped, j.written(edge.Callee, seen)...)
		}
		return wrapped
	}
	if node.Func.Parent() == nil {
		return j.places(node.Func.Pos())
	}
	return j.places(j.literalNames[j.position(node.Func.Pos())])
}

// whatRuns is by the position of a call's parenthesis. Where VTA finds nothing, as for a callback that only a
// library's users supply, there is no entry.
func (j *judge) whatRuns(loaded []*packages.Package) map[token.Position][]place {
	program, _ := ssautil.AllPackages(loaded, ssa.InstantiateGenerics)
	program.Build()
	running := map[token.Position][]place{}
	for _, node := range vta.CallGraph(ssautil.AllFunctions(program), nil).Nodes {
		for _, edge := range node.Out {
			if edge.Site == nil || len(j.places(edge.Site.Common().Pos())) == 0 {
				continue
			}
			site := j.position(edge.Site.Common().Pos())
			known := append([]place{}, running[site]...)
			for _, callee := range j.written(edge.Callee, map[*callgraph.Node]bool{}) {
				if !slices.Contains(known, callee) {
					known = append(known, callee)
				}
			}
			running[site] = known
		}
	}
	return running
}
