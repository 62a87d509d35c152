//go:build ignore

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// run is one start of a test binary: for one test, or with no Name for none.
type run struct {
	Dir, Name, Outcome string
	Cases              int
	Seconds            float64
	// Blocks are named as in a cover profile.
	Blocks []string
	// Lost means that it died before it wrote any coverage.
	Lost bool
}

func addProfile(counts map[string]int, file string) bool {
	profile, err := os.Open(file)
	if err != nil {
		return false
	}
	defer profile.Close()
	for lines := bufio.NewScanner(profile); lines.Scan(); {
		line := lines.Text()
		last := strings.LastIndexByte(line, ' ')
		if count, _ := strconv.Atoi(line[last+1:]); count > 0 {
			counts[line[:strings.LastIndexByte(line[:last], ' ')]] += count
		}
	}
	return true
}

// measure returns the count of each block that ran, with those of the children that are this same binary.
func measure(binary string, flags []string, pattern string) (counts map[string]int, output []byte, passed bool) {
	folder, err := os.MkdirTemp(work, "test")
	check(err)
	defer os.RemoveAll(folder)
	own, children, profile := filepath.Join(folder, "own"), filepath.Join(folder, "children"), filepath.Join(folder, "profile")
	check(os.Mkdir(own, 0o700))
	check(os.Mkdir(children, 0o700))
	// Of a flag that is given twice the last counts, and after an argument that is no flag, none does.
	known := 0
	for known < len(flags) && strings.HasPrefix(flags[known], "-test.") {
		known++
	}
	args := append(flags[:known:known], "-test.v", "-test.run="+pattern, "-test.gocoverdir="+own, "-test.coverprofile="+profile)
	test := exec.Command(binary, append(args, flags[known:]...)...)
	test.Env = append(os.Environ(), "GOCOVERDIR="+children)
	// A pipe would make this wait for any child that outlives the test.
	log, err := os.Create(filepath.Join(folder, "output"))
	check(err)
	test.Stdout, test.Stderr = log, log
	passed = test.Run() == nil
	log.Close()
	output, _ = os.ReadFile(log.Name())
	counts = map[string]int{}
	isWritten := addProfile(counts, profile)
	if written, _ := filepath.Glob(filepath.Join(children, "covcounters.*")); len(written) > 0 {
		isWritten = addChildren(counts, children, own, written, test.Process.Pid, isWritten) || isWritten
	}
	if !isWritten {
		counts = nil
	}
	return
}

func addChildren(counts map[string]int, children, own string, written []string, pid int, hasOwn bool) bool {
	others := 0
	for _, file := range written {
		if hasOwn && strings.Split(filepath.Base(file), ".")[2] == strconv.Itoa(pid) {
			os.Remove(file)
		} else {
			others++
		}
	}
	descriptions, _ := filepath.Glob(filepath.Join(own, "covmeta.*"))
	for _, file := range descriptions {
		os.Rename(file, filepath.Join(children, filepath.Base(file)))
	}
	profile := filepath.Join(own, "children")
	return others > 0 && exec.Command("go", "tool", "covdata", "textfmt", "-i", children, "-o", profile).Run() == nil &&
		addProfile(counts, profile)
}

func valueOf(flags []string, name string) (value string) {
	for _, flag := range flags {
		if strings.HasPrefix(flag, name+"=") {
			value = flag[len(name)+1:]
		}
	}
	return
}

var testName = regexp.MustCompile(`(?m)^(?:Test|Example|Fuzz)[\pL\pN_]*$`)
var summary = regexp.MustCompile(`(?m)^(?:PASS|coverage: .*)\n`)

// runEach starts a binary once for each of its tests, since Go writes coverage only at exit.
func runEach(binary string, flags []string) (status int) {
	dir, err := os.Getwd()
	check(err)
	log, err := os.CreateTemp(filepath.Join(work, "logs"), "")
	check(err)
	defer log.Close()
	write := func(each run, counts, baseline map[string]int) {
		each.Dir, each.Lost = resolved(dir), counts == nil
		for block, count := range counts {
			if count > baseline[block] {
				each.Blocks = append(each.Blocks, block)
			}
		}
		check(json.NewEncoder(log).Encode(each))
	}
	top, below, hasBelow := strings.Cut(valueOf(flags, "-test.run"), "/")
	if hasBelow {
		below = "/" + below
	}
	// With no test to run, it runs just what every start does: initialisers, and TestMain.
	baseline, output, passed := measure(binary, flags, "^$")
	write(run{}, baseline, nil)
	if !passed {
		os.Stdout.Write(output)
		status = 1
	}
	_, listed, _ := measure(binary, append([]string{"-test.list=(?:" + top + ")"}, flags...), "^$")
	isVerbose := valueOf(flags, "-test.v") != "" && valueOf(flags, "-test.v") != "false"
	for _, name := range testName.FindAllString(string(bytes.ReplaceAll(listed, []byte("\r"), nil)), -1) {
		started := time.Now()
		counts, output, passed := measure(binary, flags, "^"+name+"$"+below)
		each := run{Name: name, Outcome: "passed", Seconds: time.Since(started).Seconds()}
		each.Cases = len(regexp.MustCompile(`(?m)^    --- \w+: `+name+`/`).FindAll(output, -1))
		if !passed {
			each.Outcome, status = "failed", 1
		} else if !bytes.Contains(output, []byte("--- PASS: "+name+" ")) {
			each.Outcome = "skipped"
		}
		if !passed || isVerbose {
			os.Stdout.Write(summary.ReplaceAll(output, nil))
		}
		write(each, counts, baseline)
		if !passed && valueOf(flags, "-test.failfast") == "true" {
			break
		}
	}
	if status == 0 {
		fmt.Println("PASS")
	}
	return
}
