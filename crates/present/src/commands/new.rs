//! `aggro new`.

use aggro_runner::store::new_scenario::NewScenario;

use crate::output::{Forms, Output};
use crate::words::{argument, command};

pub fn present(scenario: &NewScenario, forms: Forms) -> Output {
    let mut output = Output::new(forms);
    announce(scenario, &mut output);
    output
}

pub(super) fn announce(NewScenario { paths }: &NewScenario, output: &mut Output) {
    paths.iter().for_each(|path| output.say_of_files(format!("Wrote {}", path.display())));
    output.say_of_files(format!("Run it with: {}", command(["run", &argument(&paths[0])])));
    output.field("scenario", || paths[0].to_string_lossy().into());
    output.field("files", || paths.iter().map(|path| path.to_string_lossy()).collect());
}
