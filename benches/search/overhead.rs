//! How much of a default check's processor time is twinsolve's own, with a spec and two C++ programs.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

/// Each has a name, a spec, and the body of a solution's `main`.
const PROBLEMS: [(&str, &str, &str); 2] = [
    (
        "array",
        "N\nA_1 ... A_N\n1 <= N <= 2*10^5\n1 <= A_i <= 10^9\n",
        "int n; cin >> n; vector<int> a(n); for (int &x : a) cin >> x; sort(a.begin(), a.end());
         cout << unique(a.begin(), a.end()) - a.begin() << endl;",
    ),
    (
        "tree",
        "N\nu_1 v_1\n...\nu_{N-1} v_{N-1}\n2 <= N <= 2*10^5\n1 <= u_i < v_i <= N\ngraph u v: tree\n",
        "int n; cin >> n; vector<vector<int>> next(n + 1); vector<int> depth(n + 1), order{1};
         for (int u, v; cin >> u >> v;) next[u].push_back(v), next[v].push_back(u);
         for (int i = 0; i < n; i++) for (int v : next[order[i]])
             if (v > 1 && !depth[v]) depth[v] = depth[order[i]] + 1, order.push_back(v);
         cout << depth[order.back()] << endl;",
    ),
];
const READERS: [(&str, &str); 2] =
    [("cin", ""), ("unsynchronised cin", "ios::sync_with_stdio(false);")];

pub fn print_shares() {
    println!("{:26} {:>9} {:>21}", "", "own code", "with its system calls");
    for (name, spec, body) in PROBLEMS {
        for (reader, opening) in READERS {
            let headers = "#include <algorithm>\n#include <iostream>\n#include <vector>\nusing namespace std;";
            let [user, system, others @ ..] =
                ticks(spec, &format!("{headers}\nint main() {{ {opening} {body} }}\n"));
            let percent = |part| 100.0 * part / (user + system + others.iter().sum::<f64>());
            println!(
                "{:26} {:>8.1}% {:>20.1}%",
                format!("{name}, {reader}"),
                percent(user),
                percent(user + system)
            );
        }
    }
}

/// The processor time of a default check: its own in user and in system mode, and then its children's.
fn ticks(spec: &str, solution: &str) -> [f64; 4] {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("input.spec", spec), ("correct.cpp", solution), ("mine.cpp", solution)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let check = |flags: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_twinsolve"));
        command.args(["check", ".", "mine.cpp", "--seed", "1"]).args(flags).current_dir(&folder);
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    // This builds the programs, so that the compiler's time is not counted.
    assert!(check(&["--cases", "1"]).wait().unwrap().success());

    let mut run = check(&[]);
    // Until it is waited for, a process that has ended keeps its figures.
    let ticks = loop {
        let status = fs::read_to_string(format!("/proc/{}/stat", run.id())).unwrap();
        let fields = Vec::from_iter(status.rsplit(") ").next().unwrap().split(' '));
        if fields[0] == "Z" {
            break [11, 12, 13, 14].map(|field| fields[field].parse().unwrap());
        }
        thread::sleep(Duration::from_millis(100));
    };
    assert!(run.wait().unwrap().success());
    ticks
}
