//! `solve --check` on the tables that we write, also after a spreadsheet has saved them.

use crate::shell::Shell;

const ALL_THE_SAME: &str = "different: 0; not checked: 0";

#[test]
fn a_row_holds_all_that_decides_its_answer() {
    let shell = Shell::new();
    shell.write("floors", "TG TM\nZG\nZM\n");
    for arguments in [
        "inputs/facility.txt --extra-pairs 3",
        "inputs/facility.txt --extra-pairs 3 --stats",
        "inputs/two-elements.txt --allow-unsafe-start",
        "floors --format ground-first",
    ] {
        shell.write("table.csv", shell.run(&format!("solve {arguments} --csv")).stdout);
        shell.expect("solve --check table.csv", 0, ALL_THE_SAME);
    }
}

/// The sample was written by version 0.2.0, and is never regenerated.
#[test]
fn a_table_without_columns_for_the_settings_still_opens() {
    let shell = Shell::new();
    shell.write("table.csv", include_str!("answers-0.2.0.csv"));
    shell.expect("solve --check table.csv", 0, "The same: 10; different: 0; not checked: 0");
}

#[test]
fn a_table_opens_as_a_spreadsheet_saves_it() {
    let shell = Shell::new();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for table in [
        "File;Part;Steps\r\ninputs/facility.txt;1,0;31,00\r\n;;\r\n".into(),
        "\u{feff}My answers, 2016\n\n  \nfile, Part 1\n   \ninputs/facility.txt, 31.0\n".into(),
        utf16("\u{feff}FILE\tpart\tsteps\ninputs/facility.txt\t1\t31\n"),
    ] {
        shell.write("table.csv", table);
        shell.expect("solve --check table.csv", 0, "The same: 1; different: 0");
    }
}

#[test]
fn a_bad_cell_is_named_by_its_row_its_column_and_its_text() {
    let shell = Shell::new();
    for cell in ["3l", "31.5", "6.000"] {
        shell
            .write("table.csv", format!("file,part,steps\r\n\r\ninputs/facility.txt,1,{cell}\r\n"));
        shell.expect(
            "solve --check table.csv",
            2,
            &format!("row 3, the column `steps` has `{cell}`"),
        );
    }
}

#[test]
fn a_stopped_search_does_not_hide_a_missing_file() {
    let line = "solve inputs/facility.txt missing --algorithm bfs --expansion-limit 9";
    Shell::new().expect(line, 2, "stopped");
}
