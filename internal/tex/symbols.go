package tex

import (
	"slices"
	"strings"
)

// pairs reads a table of names, each with what it stands for.
func pairs(table string) map[string]string {
	m := map[string]string{}
	for pair := range slices.Chunk(strings.Fields(table), 2) {
		m[pair[0]] = pair[1]
	}
	return m
}

// letters are those that have a command of their own.
var letters = pairs(`alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι kappa κ varkappa ϰ
	lambda λ mu μ nu ν xi ξ pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω
	Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω ell ℓ hbar ℏ`)

var signs = pairs(`infty ∞ partial ∂ nabla ∇ top ⊤ intercal ⊤ perp ⊥ bot ⊥ dagger † dag † emptyset ∅ varnothing ∅ forall ∀ exists ∃ prime ′
	le ≤ leq ≤ leqslant ≤ leqq ≤ ge ≥ geq ≥ geqslant ≥ geqq ≥ lt < gt > ne ≠ neq ≠ ll ≪ gg ≫ approx ≈ sim ∼ simeq ≃ cong ≅ asymp ≍ equiv ≡
	propto ∝ lesssim ≲ gtrsim ≳ prec ≺ succ ≻ preceq ⪯ succeq ⪰ preccurlyeq ⪯ succcurlyeq ⪰
	coloneqq := coloneq := colonequals := triangleq ≜ doteq ≐ eqqcolon =: eqcolon =: vcentcolon : colon :
	in ∈ notin ∉ subset ⊂ subseteq ⊆ supset ⊃ supseteq ⊇ mid ∣ parallel ∥ vert | Vert ‖ | ‖ lvert | rvert | lVert ‖ rVert ‖
	to → rightarrow → longrightarrow → rightsquigarrow ⇝ leadsto ⇝ leftarrow ← gets ← mapsto ↦ downarrow ↓ uparrow ↑ searrow ↓ nearrow ↑
	Rightarrow ⇒ Longrightarrow ⇒ implies ⇒ Leftarrow ⇐ Longleftarrow ⇐ impliedby ⇐ Leftrightarrow ⇔ Longleftrightarrow ⇔ iff ⇔ because ∵ therefore ∴
	pm ± mp ∓ times × div ÷ cdot · cdotp · bullet • circ ∘ ast ∗ star ⋆ odot ⊙ oslash ⊘ otimes ⊗ oplus ⊕ ominus ⊖ slash / backslash ∖ setminus ∖
	cup ∪ cap ∩ wedge ∧ land ∧ vee ∨ lor ∨ neg ¬ lnot ¬ triangle △ square □ Box □ blacksquare □
	sum ∑ prod ∏ int ∫ iint ∬ iiint ∭ oint ∮ bigoplus ⨁ bigcup ⋃ bigcap ⋂
	dots … ldots … hdots … dotsc … dotso … cdots ⋯ dotsb ⋯ dotsm ⋯ vdots ⋮ ddots ⋱
	langle ⟨ rangle ⟩ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ lbrace { rbrace } lbrack [ rbrack ] lparen ( rparen )
	* * { { } } % % # # & & _ _ $ $`)

// Letter returns the one that a command names, as α for alpha.
func Letter(name string) (letter string, found bool) {
	letter, found = letters[name]
	return letter, found
}

var letterNames = func() map[string]string {
	names := map[string]string{}
	for name, letter := range letters {
		names[letter] = name
	}
	return names
}()

// LetterName returns the command of a letter, or the letter itself if it has none.
func LetterName(letter string) string {
	if name, found := letterNames[letter]; found {
		return name
	}
	return letter
}

// operators are set upright.
var operators = strings.Fields(`arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd inf ker lg lim liminf limsup ln log
	max min mod bmod Pr sec sin sinh sup tan tanh`)

// accents gives the plainest command for each.
var accents = pairs(`hat hat widehat hat tilde tilde widetilde tilde bar bar overline bar widebar bar dot dot ddot ddot
	check check widecheck check breve breve vec vec overrightarrow vec underline underline`)

// fonts gives the plainest command for each, and fontSwitches for those that last to the end of their group.
var (
	fonts = pairs(`mathbf mathbf bm mathbf boldsymbol mathbf pmb mathbf bold mathbf symbf mathbf mathbfit mathbf
		mathbb mathbb mathds mathbb mathbbm mathbb Bbb mathbb mathcal mathcal mathscr mathscr mathfrak mathfrak
		mathrm mathrm mathsf mathrm mathtt mathrm mathup mathrm mathit mathit mathnormal mathit
		operatorname operatorname operatornamewithlimits operatorname`)
	fontSwitches = pairs(`rm mathrm sf mathrm tt mathrm bf mathbf it mathit cal mathcal`)
)

var (
	texts = strings.Fields(`text textrm textnormal textup textit textbf textsf texttt textsc emph mbox hbox`)
	// silent commands set nothing, and neither does the argument of one in silentWithArgument.
	silent = strings.Fields(`displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag qedhere qed relax protect xspace
		allowbreak nobreak displaybreak mathstrut strut hfill hline small footnotesize scriptsize tiny normalsize large Large boldmath
		MoveEqLeft delimsize nonscript ! / - negthinspace negmedspace negthickspace`)
	silentWithArgument = strings.Fields(`label tag color vspace vphantom intertext shortintertext footnote noalign`)
	// transparent commands set their argument as it is.
	transparent = strings.Fields(`ensuremath mathop mathrel mathbin mathord mathopen mathclose mathinner mathpunct boxed smash
		mathclap mathllap mathrlap lefteqn shoveleft shoveright cancel bcancel xcancel`)
	thinGaps = []string{",", ":", ";", " ", ">", "thinspace", "medspace", "thickspace", "enspace", "enskip"}
	kerns    = strings.Fields(`kern mkern mskip hskip`)
	// measuredGaps take an argument that gives their width.
	measuredGaps = strings.Fields(`hspace mspace phantom hphantom`)
)

var negations = pairs(`= ≠ ∈ ∉`)
