// Sourcemutants swaps arithmetic operators in a sample of the formulas of numerics/ and theorems/, and judges each
// mutant against the claims that reach it. It finds claims whose two sides share a fault. Run it from the root of the module.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lemmacheck/lemmacheck/internal/fast"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems"
	"github.com/lemmacheck/lemmacheck/tools/sourcemutants/fault"
)

const module = "github.com/lemmacheck/lemmacheck"

// A mutant that loops for ever would be noticed, and counts as killed.
const patience = 5 * time.Minute

func main() {
	count := flag.Int("n", 150, "how many mutants to sample")
	seed := flag.Uint64("seed", 1, "the seed of the sample")
	only := flag.String("only", "", "sample only from files whose path contains this")
	role := flag.String("worker", "", "internal: survey or hunt")
	flag.Parse()
	fast.Install()
	var err error
	switch *role {
	case "survey":
		err = survey()
	case "hunt":
		err = hunt(flag.Args())
	default:
		err = mutateSources(*count, *seed, *only)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func mutateSources(count int, seed uint64, only string) error {
	sites, err := findSites("./numerics", "./theorems/...")
	if err != nil {
		return err
	}
	sites = slices.DeleteFunc(sites, func(s site) bool { return !strings.Contains(s.file, only) })
	total := len(sites)
	rand.New(rand.NewPCG(seed, 0)).Shuffle(total, func(i, j int) { sites[i], sites[j] = sites[j], sites[i] })
	sites = sites[:min(count, total, fault.MaxSites-1)]

	dir, err := os.MkdirTemp("", "sourcemutants")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }() // it is only scratch
	worker, reached, err := buildAndSurvey(dir, sites)
	if err != nil {
		return err
	}
	fates := make([]string, len(sites))
	var hunts errgroup.Group
	hunts.SetLimit(runtime.GOMAXPROCS(0))
	for i, s := range sites {
		hunts.Go(func() error {
			var detail string
			fates[i], detail = judge(worker, i+1, reached[i+1])
			fmt.Printf("%s\t%s:%d\t%c → %c in %s\t%s\n", fates[i], relative(s.file), s.line, s.op, fault.Swapped[s.op], s.text, detail)
			return nil
		})
	}
	if err := hunts.Wait(); err != nil {
		return err
	}
	tally := map[string]int{}
	for _, fate := range fates {
		tally[fate]++
	}
	fmt.Printf("%d of %d sites: %d killed, %d survived, %d only in refuted claims, %d unreached\n",
		len(sites), total, tally["killed"], tally["survived"], tally["still refuted"], tally["unreached"])
	return nil
}

func buildAndSurvey(dir string, sites []site) (worker string, reached map[int][]string, err error) {
	overlay, err := writeOverlay(dir, sites)
	if err != nil {
		return "", nil, err
	}
	worker = filepath.Join(dir, "worker")
	if output, err := exec.Command("go", "build", "-overlay", overlay, "-o", worker, module+"/tools/sourcemutants").CombinedOutput(); err != nil {
		return "", nil, fmt.Errorf("%w: %s", err, output)
	}
	output, err := exec.Command(worker, "-worker", "survey").Output()
	if err != nil {
		return "", nil, fmt.Errorf("survey: %w", err)
	}
	return worker, reached, json.Unmarshal(output, &reached)
}

func judge(worker string, site int, ids []string) (fate, detail string) {
	if len(ids) == 0 {
		return "unreached", ""
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	command := exec.CommandContext(ctx, worker, append([]string{"-worker", "hunt"}, ids...)...)
	command.Env = append(os.Environ(), fmt.Sprintf("%s=%d", fault.Variable, site))
	killer, err := command.Output()
	switch {
	case err != nil:
		return "killed", err.Error()
	case len(killer) > 0:
		return "killed", string(killer)
	}
	detail = strings.Join(ids[:min(len(ids), 4)], " ")
	// A false formula with one more fault is still false.
	if slices.ContainsFunc(theorems.Catalogue(), func(c oracles.Claim) bool { return c.Expected() != oracles.Refuted && slices.Contains(ids, c.ID) }) {
		return "survived", detail
	}
	return "still refuted", detail
}

func relative(file string) string {
	root, _ := os.Getwd() // without it the path stays absolute
	return strings.TrimPrefix(file, root+string(filepath.Separator))
}
