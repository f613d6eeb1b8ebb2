//! `aggro export`.

use aggro_data::{Code, Diagnostic};
use aggro_runner::study::export::Exported;
use serde_json::json;

use crate::output::{Forms, Output};
use crate::words::{self, Align};

pub fn present(exported: &Exported, forms: Forms) -> Output {
    let mut output = Output::new(forms);
    let rows = exported
        .files
        .iter()
        .map(|(path, count)| vec![path.display().to_string(), words::plural(*count as u64, "record")]);
    words::columns(rows.collect(), Align::Left).iter().for_each(|line| output.say_of_files(line));
    output.report(exported.clashing.first().map(|path| {
        let message =
            format!("{} is left from another export, so this folder will define its records twice", path.display());
        Diagnostic::warning(Code::MixedExports, None, message).help("export each format into a folder of its own")
    }));
    output.field("files", || {
        exported.files.iter().map(|(path, count)| json!({"file": path.to_string_lossy(), "records": count})).collect()
    });
    output
}
