"""A TA's Markdown as LaTeX. Only its structure becomes commands: its text stays text."""

from markdown_it.tree import SyntaxTreeNode

from grader.figures.latex import escaped
from grader.web.contents import MARKDOWN

DEEPEST_LIST = 4  # LaTeX nests no further

_AROUND = {
    "paragraph": ("", "\n\n"),
    "heading": (r"\textbf{", "}\n\n"),
    "strong": (r"\textbf{", "}"),
    "em": (r"\emph{", "}"),
    "blockquote": (r"{\itshape ", "}\n\n"),
    "softbreak": ("\n", ""),
    "hardbreak": (r"\leavevmode\newline{}", ""),
    "hr": (r"\hrulefill", "\n\n"),
}


def markdown_as_latex(text: str) -> str:
    return _latex(SyntaxTreeNode(MARKDOWN.parse(text)), 0).strip()


def _latex(node: SyntaxTreeNode, lists: int) -> str:
    parts = [_latex(child, lists + node.type.endswith("_list")) for child in node.children]
    match node.type:
        case "text":
            return escaped(node.content)
        case "code_inline":
            return rf"\texttt{{{escaped(node.content)}}}"
        case "fence" | "code_block":
            lines = ("~".join(map(escaped, line.split(" "))) for line in node.content.splitlines())
            return "\\newline\n".join(rf"\mbox{{\texttt{{{line}}}}}" for line in lines) + "\n\n"
        case "link":
            return f"{''.join(parts)} ({escaped(str(node.attrs['href']))})"
        case "bullet_list" | "ordered_list" if lists < DEEPEST_LIST:
            kind = "itemize" if node.type == "bullet_list" else "enumerate"
            return f"\\begin{{{kind}}}\n" + "".join(rf"\item{{}} {part}" for part in parts) + f"\\end{{{kind}}}\n\n"
        case "table":
            columns = "l" * len(node.children[0].children[0].children)
            return f"\\begin{{tabular}}{{{columns}}}\n" + "\\hline\n".join(parts) + "\\end{tabular}\n\n"
        case "tr":
            return " & ".join(parts) + " \\\\\n"
    before, after = _AROUND.get(node.type, ("", ""))
    return before + "".join(parts) + after
