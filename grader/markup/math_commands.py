"""The LaTeX that math may use: what browsers and pdflatex both show. None of it reads a file or defines a command."""

_SYMBOLS = """
alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi varpi rho varrho sigma
varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega
infty partial nabla ell hbar aleph emptyset varnothing forall exists nexists neg lnot top bot prime angle triangle
triangledown bigtriangleup bigtriangledown square Box blacksquare Diamond diamond checkmark dagger heartsuit spadesuit
clubsuit diamondsuit pm mp times div cdot ast star circ bullet oplus ominus otimes odot cap cup sqcap sqcup setminus
backslash wedge vee land lor le leq ge geq leqslant geqslant ne neq nleq ngeq ll gg approx sim simeq cong equiv propto
doteq triangleq prec succ preceq succeq subset supset subseteq supseteq subsetneq nsubseteq sqsubseteq in notin ni mid
nmid parallel perp models vdash dashv vDash nvdash nvDash therefore because
to gets mapsto leftarrow rightarrow leftrightarrow Leftarrow Rightarrow Leftrightarrow longleftarrow longrightarrow
longleftrightarrow Longleftarrow Longrightarrow Longleftrightarrow implies impliedby iff uparrow downarrow updownarrow
Uparrow Downarrow nearrow searrow swarrow nwarrow rightsquigarrow leadsto hookrightarrow
dots ldots cdots vdots ddots colon langle rangle lceil rceil lfloor rfloor vert Vert lvert rvert lVert rVert lbrace
rbrace sum prod int iint oint bigcup bigcap bigvee bigwedge bigoplus
min max sup inf lim limsup liminf log ln lg exp sin cos tan cot sinh cosh tanh arcsin arccos arctan deg det dim gcd
Pr quad qquad displaystyle textstyle scriptstyle bmod
"""
_WITH_ONE = """
sqrt hat widehat bar overline underline tilde widetilde vec dot ddot check overrightarrow overbrace underbrace boxed
mathrm mathbf mathit mathsf mathtt mathcal mathbb mathfrak boldsymbol operatorname pmod phantom xrightarrow xleftarrow
substack not
"""
_WITH_TWO = "frac dfrac tfrac binom overset underset stackrel"

ARGUMENTS = (
    dict.fromkeys([*_SYMBOLS.split(), *",;:! |{}%$#&_"], 0)
    | dict.fromkeys(_WITH_ONE.split(), 1)
    | dict.fromkeys(_WITH_TWO.split(), 2)
)
SIZES = (
    "left",
    "right",
    "middle",
    *(size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")),
)
TEXT_COMMANDS = ("text", "textrm", "textbf", "textit", "texttt", "textsf", "mbox")
ENVIRONMENTS = ("cases", "aligned", "array", "matrix", "pmatrix", "bmatrix", "vmatrix")
OTHERS = ("\\", "hline", "limits", "nolimits")

# Names that TAs are used to, each as what is shown in its place.
SYNONYMS = {
    r"\argmax": r"\operatorname*{argmax}",
    r"\argmin": r"\operatorname*{argmin}",
    r"\arg": r"\operatorname{arg}",
    r"\bm": r"\boldsymbol",
    r"\lt": "<",
    r"\gt": ">",
    r"\textsc": r"\text",
    r"\emph": r"\textit",
    r"\coloneqq": ":=",
    r"\nonumber": "",
    r"\notag": "",
    **{rf"\{letter}": rf"\mathbb{{{letter}}}" for letter in "ENQRZ"},
}
ENVIRONMENT_SYNONYMS = dict.fromkeys(("align", "align*", "split", "gather", "gather*", "gathered"), "aligned")
