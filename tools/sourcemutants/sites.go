package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A site is one arithmetic operator in a formula.
type site struct {
	file string
	line int
	text string
	op   byte
	// kind is the type of the operands, and the others are offsets into the file.
	kind                        string
	start, at, end, afterHeader int
}

type listedPackage struct {
	ImportPath, Dir, Export string
	GoFiles                 []string
	DepOnly                 bool
}

// findSites returns the operators of the packages whose result is a float64, or an int on its way to one.
// Other integer arithmetic is indexing, whose mutants would only panic.
func findSites(patterns ...string) ([]site, error) {
	listing, err := exec.Command("go", append([]string{"list", "-export", "-deps", "-json"}, patterns...)...).Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	exports, files := map[string]string{}, token.NewFileSet()
	config := types.Config{Importer: importer.ForCompiler(files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })}
	var sites []site
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		if exports[p.ImportPath] = p.Export; p.DepOnly {
			continue
		}
		var trees []*ast.File
		for _, name := range p.GoFiles {
			tree, err := parser.ParseFile(files, filepath.Join(p.Dir, name), nil, 0)
			if err != nil {
				return nil, err
			}
			trees = append(trees, tree)
		}
		info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
		if _, err := config.Check(p.ImportPath, files, trees, info); err != nil {
			return nil, err
		}
		for _, tree := range trees {
			sites = append(sites, sitesOf(files, tree, info)...)
		}
	}
	return sites, nil
}

// mentionsCost picks out nominal costs and memory, which change the size of a check and not what it says.
func mentionsCost(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "cost") || strings.Contains(name, "bytes") || strings.Contains(name, "nominal") || name == "time.duration"
}

func sitesOf(files *token.FileSet, tree *ast.File, info *types.Info) (sites []site) {
	ast.PreorderStack(tree, nil, func(node ast.Node, above []ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			return !mentionsCost(node.Name.Name)
		case *ast.KeyValueExpr:
			return !mentionsCost(types.ExprString(node.Key))
		case *ast.CallExpr:
			return !mentionsCost(types.ExprString(node.Fun))
		case *ast.BinaryExpr:
			if strings.Contains(types.ExprString(node), "price.") {
				return false
			}
			kind := info.TypeOf(node).String()
			converted := slices.ContainsFunc(above, func(n ast.Node) bool {
				call, isCall := n.(*ast.CallExpr)
				return isCall && types.ExprString(call.Fun) == "float64"
			})
			arithmetic := slices.Contains([]token.Token{token.ADD, token.SUB, token.MUL, token.QUO}, node.Op)
			if arithmetic && info.Types[node].Value == nil && (kind == "float64" || (kind == "int" && converted)) {
				at := files.Position(node.OpPos)
				sites = append(sites, site{
					file: at.Filename, line: at.Line, text: types.ExprString(node), op: node.Op.String()[0], kind: kind,
					start: files.Position(node.Pos()).Offset, at: at.Offset, end: files.Position(node.End()).Offset,
					afterHeader: files.Position(tree.Name.End()).Offset,
				})
			}
		}
		return true
	})
	return sites
}

// writeOverlay writes the mutated files to dir, and returns the overlay that puts them in a build. Sites count from 1.
func writeOverlay(dir string, sites []site) (string, error) {
	type edit struct {
		at, removed, rank int
		text              string
	}
	edits := map[string][]edit{}
	for i, s := range sites {
		if edits[s.file] == nil {
			edits[s.file] = []edit{{at: s.afterHeader, text: `; import sourcefault "` + module + `/tools/sourcemutants/fault"`}}
		}
		// Of two calls that open at one place the longer goes first, and a call closes before an operator is replaced.
		edits[s.file] = append(edits[s.file],
			edit{s.start, 0, -s.end, fmt.Sprintf("sourcefault.Apply[%s](%d, '%c', ", s.kind, i+1, s.op)},
			edit{s.at, 1, 1, ","}, edit{s.end, 0, 0, ")"})
	}
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for file, changes := range edits {
		text, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		slices.SortFunc(changes, func(a, b edit) int { return cmp.Or(b.at-a.at, b.rank-a.rank) })
		for _, change := range changes {
			text = slices.Replace(text, change.at, change.at+change.removed, []byte(change.text)...)
		}
		overlay.Replace[file] = filepath.Join(dir, fmt.Sprintf("%d.go", len(overlay.Replace)))
		if err := os.WriteFile(overlay.Replace[file], text, 0o644); err != nil {
			return "", err
		}
	}
	text, err := json.Marshal(overlay)
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, text, 0o644)
}
