//! Finds where source code reads a dragon's look, and does not just write it.

use syn::{
    BinOp, Expr, ExprAssign, ExprBinary, ExprField, Macro, Member, Pat,
    visit::{self, Visit},
};

/// Says how, once for each place.
pub fn reads_of_looks(text: &str) -> Vec<&'static str> {
    let mut finder = Finder(Vec::new());
    finder.visit_file(&syn::parse_file(text).unwrap());
    finder.0
}

struct Finder(Vec<&'static str>);

fn is_expression(path: &syn::Path) -> bool {
    path.segments.iter().any(|segment| segment.ident == "Expression")
}

impl Visit<'_> for Finder {
    fn visit_expr_assign(&mut self, assignment: &ExprAssign) {
        self.visit_expr(&assignment.right);
    }

    fn visit_expr_field(&mut self, field: &ExprField) {
        if matches!(&field.member, Member::Named(name) if name == "look") {
            self.0.push("reads a `look`");
        }
        visit::visit_expr_field(self, field);
    }

    fn visit_expr_binary(&mut self, binary: &ExprBinary) {
        let names_one = |side: &Expr| matches!(side, Expr::Path(side) if is_expression(&side.path));
        if matches!(binary.op, BinOp::Eq(_) | BinOp::Ne(_))
            && (names_one(&binary.left) || names_one(&binary.right))
        {
            self.0.push("compares an `Expression`");
        }
        visit::visit_expr_binary(self, binary);
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        if matches!(pattern, Pat::Path(pattern) if is_expression(&pattern.path)) {
            self.0.push("matches an `Expression`");
        }
        visit::visit_pat(self, pattern);
    }

    fn visit_macro(&mut self, call: &Macro) {
        let tokens = call.tokens.to_string();
        if tokens.contains("Expression ::") || tokens.contains(". look ") {
            self.0.push("passes a look to a macro");
        }
    }
}
