//! Many files at once, tables of answers, and planners.

use serde_json::Value;

use crate::shell::Shell;

fn with_files(files: &[(&str, &str)]) -> Shell {
    let shell = Shell::new();
    files.iter().for_each(|(name, text)| std::fs::write(shell.path(name), text).unwrap());
    shell
}

#[test]
fn a_bad_file_gets_its_error_and_stops_no_other() {
    let shell = with_files(&[("=a,b", "#a.@#"), ("bad", "?"), ("tin", "F1 E TG TM")]);
    let table = shell.expect("solve =a,b bad tin --part 1 --csv", 2, "bad, line 1").stdout;
    let rows: Vec<_> = table.lines().skip(1).collect();
    assert_eq!(
        rows,
        [
            "\"./=a,b\",vault,1,,,,1,solved,2,,,,0,no,",
            "bad,,,,,,,error,,,,no puzzle found,0,no,",
            "tin,facility,1,,4,2,1,solved,3,,,,0,no,"
        ]
    );
    let documents = shell.run("solve bad tin --json").stdout;
    let documents: Vec<Value> = documents.lines().map(|line| line.parse().unwrap()).collect();
    assert!(documents[0]["file"] == "bad" && documents[0]["error"].is_string());
    assert!(documents[1]["file"] == "tin" && documents[1]["parts"][1]["steps"] == 27);
}

#[test]
fn each_kind_of_table_is_checked_and_a_changed_answer_is_found() {
    let shell = Shell::new();
    let own = shell.run("solve inputs/two-elements.txt inputs/river-4-couples.txt --csv").stdout;
    std::fs::write(shell.path("own.csv"), own).unwrap();
    shell.expect(
        "generate facility --pairs 2..3 --floors 3 --capacity 3 --steps 3..9 --count 4 --out set",
        0,
        ": 4",
    );
    shell.expect("diagnose facility --write cases", 0, "Wrote");
    for table in ["own.csv", "set/answers.csv", "cases/answers.csv"] {
        shell.expect(&format!("solve --check {table}"), 0, "different: 0; not checked: 0");
    }
    std::fs::write(shell.path("inputs/two-elements.txt"), "F1 E TG TM").unwrap();
    shell.expect("solve --check own.csv", 1, "Part 1: stored 11, but found 3");
    shell.expect("solve --check set/answers.csv --heuristic cut", 2, "cannot solve set");
    shell.expect("solve --check inputs/facility.txt", 2, "expected a table");
}

#[test]
fn a_comparison_with_an_expansion_limit_is_the_same_on_any_number_of_threads() {
    let shell = Shell::new();
    let files = "inputs/facility.txt inputs/vault-loops.txt inputs/vault-small.txt";
    let line = format!("solve {files} --compare --csv --expansion-limit 200");
    let table = |threads| shell.run(&format!("{line} --threads {threads}")).stdout;
    let first = table(1);
    assert!(first.contains(",stopped,") && first.contains(",solved,") && !first.contains("time"));
    assert_eq!(first, table(3));
}

#[test]
fn a_row_that_ran_out_of_expansions_does_not_blame_the_time() {
    let line = "solve inputs/facility.txt --compare --algorithm bfs --expansion-limit 9";
    let table = Shell::new().expect(line, 3, "≥").stdout;
    assert!(!table.lines().any(|row| row.ends_with("limit")), "{table}");
}

#[test]
fn a_plot_without_a_search_gets_a_note() {
    Shell::new().expect("solve inputs/facility.txt --plot plot.svg", 0, "the plot is empty");
}

#[test]
fn a_weighted_result_does_not_look_like_an_optimum() {
    let line = "solve inputs/two-elements.txt --part 1 --weight 2 --heuristic carry --json";
    let part = &Shell::new().run(line).json()["parts"][0];
    assert_eq!(part["status"], "bounded");
    assert!(part["steps"].is_null());
    assert!(part["upper_bound"].as_u64() >= Some(11));
}

#[test]
fn a_planners_plan_is_replayed_action_by_action() {
    let shell = with_files(&[("tin", "rules: floors=2\nF1 E TG TM"), ("maze", "#a.@.A.b#")]);
    shell.expect("solve maze --pddl out", 0, "wrote");
    let problem = std::fs::read_to_string(shell.path("out/problem.pddl")).unwrap();
    assert!(problem.contains("(= (steps key-a door-a-1-6) 4)") && !problem.contains("key-a key-b"));
    let ride = "(depart f1 f2)\n(carry-generator e1 f1 f2 s1 s2)\n";
    let with_chip = "(carry-chip e1 f1 f2 s2 s3)\n(arrive f1 f2 s3)\n";
    let walk = "(collect r1 start-1-4 key-a)\n(pass r1 key-a door-a-1-6 key-a)\n(collect r1 door-a-1-6 key-b)\n";
    for (puzzle, plan, status, phrase) in [
        ("tin", format!("{ride}{with_chip}; cost = 1 (general cost)"), 0, "Optimal"),
        ("tin", format!("{ride}(arrive f1 f2 s2)"), 1, "Incomplete"),
        ("tin", ride.to_owned(), 2, "before this ride arrives"),
        ("tin", ride.replace("e1", "e2"), 2, "cannot be taken"),
        ("maze", walk.to_owned(), 0, "Optimal"),
        ("maze", format!("{walk}(pass r1 key-b door-a-1-6 key-a)"), 0, "Suboptimal: 10"),
        ("maze", "(pass r1 start-1-4 door-a-1-6 key-a)".to_owned(), 2, "cannot be taken"),
    ] {
        std::fs::write(shell.path("plan"), plan).unwrap();
        shell.expect(&format!("verify {puzzle} plan"), status, phrase);
    }
}
