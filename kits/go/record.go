//go:build ignore

// The recorder starts `go test`, which starts it again in place of each package's test binary (see each.go).
// So the go command reads the user's flags, builds the tests, and gives them their folder and environment.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

const inPlaceOfBinary = "-callscope.each"

var work = os.Getenv("CALLSCOPE_WORK")

// goPackage is what `go list` says of a package.
type goPackage struct {
	Dir, ImportPath           string
	GoFiles, CgoFiles         []string
	TestGoFiles, XTestGoFiles []string
	Module                    *struct{ Dir string }
}

func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "callscope:", err)
		os.Exit(2)
	}
}

func exitCodeOf(err error) int {
	if exit, ok := err.(*exec.ExitError); ok && exit.ExitCode() > 0 {
		return exit.ExitCode()
	} else if err != nil {
		return 1
	}
	return 0
}

func resolved(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	return path
}

func isWithin(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && relative != ".." && !strings.HasPrefix(relative, ".."+string(filepath.Separator))
}

var takesValue = regexp.MustCompile(`^--?(?:test\.)?(?:run|skip|bench|benchtime|count|cpu|parallel|timeout|shuffle|vet|p|tags|mod|modfile|overlay|pgo|\w+flags|\w+profile|outputdir|covermode|coverpkg|o)$`)
var choosesFiles = regexp.MustCompile(`^--?(?:tags|mod|modfile|overlay|race)(?:=|$)`)

// readArguments finds the flags that decide which files are built, and whether any package is named.
func readArguments(args []string) (buildFlags []string, namesPackages bool) {
	for at := 0; at < len(args) && args[at] != "-args" && args[at] != "--args"; at++ {
		start := at
		if takesValue.MatchString(args[at]) && at+1 < len(args) {
			at++
		}
		if choosesFiles.MatchString(args[start]) {
			buildFlags = append(buildFlags, args[start:at+1]...)
		}
		namesPackages = namesPackages || !strings.HasPrefix(args[start], "-")
	}
	return
}

// ownPackages are this module's, and those that its tests use of other modules in the root.
func ownPackages(root string, buildFlags []string) (packages []goPackage) {
	list := exec.Command("go", append(append([]string{"list", "-e", "-deps", "-test", "-json"}, buildFlags...), "./...")...)
	list.Stderr = os.Stderr
	output, err := list.Output()
	check(err)
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var each goPackage
		check(decoder.Decode(&each))
		each.Dir = resolved(each.Dir)
		isForTest := strings.Contains(each.ImportPath, " ") || strings.HasSuffix(each.ImportPath, ".test")
		if each.Module != nil && each.Module.Dir != "" && isWithin(root, each.Dir) && !isForTest &&
			!strings.Contains(filepath.ToSlash(each.Dir[len(root):]), "/vendor/") {
			packages = append(packages, each)
		}
	}
	return
}

func main() {
	args := os.Args[1:]
	if len(args) > 1 && args[0] == inPlaceOfBinary {
		os.Exit(runEach(args[1], args[2:]))
	}
	started, root := time.Now(), resolved(os.Getenv("CALLSCOPE_ROOT"))
	buildFlags, namesPackages := readArguments(args)
	packages := ownPackages(root, buildFlags)
	if len(packages) == 0 {
		check(fmt.Errorf("go list finds no package here"))
	}
	var paths []string
	for _, each := range packages {
		paths = append(paths, each.ImportPath)
	}
	self, err := os.Executable()
	check(err)
	check(os.Mkdir(filepath.Join(work, "logs"), 0o700))
	command := []string{"test"}
	if !namesPackages {
		command = append(command, "./...")
	}
	command = append(command, "-count=1", "-covermode=atomic", "-coverpkg="+strings.Join(paths, ","))
	test := exec.Command("go", append(append(command, "-exec", `"`+self+`" `+inPlaceOfBinary), args...)...)
	test.Stdout, test.Stderr = os.Stdout, os.Stderr
	status := exitCodeOf(test.Run())
	writeSection(root, packages, started, args, status)
	os.Exit(status)
}
