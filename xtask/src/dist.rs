//! `cargo xtask dist`: the source packages, and an installation from nothing but them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use tempfile::TempDir;

use crate::workspace::{cargo, root, succeed};

const LIBRARIES: [&str; 7] =
    ["rtg-search", "rtg-core", "rtg-random", "rtg-mistakes", "rtg-render", "rtg-logs", "rtg-cli"];
const PROGRAMS: [&str; 5] = ["solve", "enumerate", "verify", "diagnose", "generate"];
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The flags of `cargo xtask dist`.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Also install the programs from the packages, into DIR/bin
    #[arg(long, value_name = "DIR")]
    install: Option<PathBuf>,
}

/// Builds the packages, and installs from them if that is asked for.
pub fn run(args: &Args) -> anyhow::Result<()> {
    check_cargo_version()?;
    // Cargo checks each package against its own copies of the others, which must not be stale.
    let scratch = tempfile::tempdir()?;
    let packages = LIBRARIES.iter().chain(&PROGRAMS).flat_map(|name| ["--package", name]);
    succeed(
        cargo()
            .args(["package", "--locked", "--allow-dirty"])
            .args(packages)
            .env("CARGO_TARGET_DIR", scratch.path()),
    )?;
    let dist = root().join("target").join("dist");
    std::fs::create_dir_all(&dist)?;
    for name in LIBRARIES.iter().chain(&PROGRAMS) {
        let file = format!("{}.crate", folder(name));
        std::fs::copy(scratch.path().join("package").join(&file), dist.join(&file))?;
        println!("wrote target/dist/{file}");
    }
    write_workspace(&dist)?;
    args.install.iter().try_for_each(|into| install(&dist, &std::path::absolute(into)?))
}

/// Refuses a Cargo that cannot yet package crates which depend on each other and are unpublished.
fn check_cargo_version() -> anyhow::Result<()> {
    const OLDEST_MINOR_VERSION: u32 = 90;
    let version = String::from_utf8(cargo().arg("--version").output()?.stdout)?;
    let minor: u32 = version.split('.').nth(1).context("Cargo gave no version")?.parse()?;
    ensure!(
        minor >= OLDEST_MINOR_VERSION,
        "`cargo xtask dist` needs Cargo 1.{OLDEST_MINOR_VERSION} or later"
    );
    Ok(())
}

/// Writes a `Cargo.toml` and a `Cargo.lock` that make the unpacked packages one workspace. A package
/// alone has neither our profiles nor a lock file that fits its local dependencies.
fn write_workspace(dist: &Path) -> anyhow::Result<()> {
    let ours: toml::Table = std::fs::read_to_string(root().join("Cargo.toml"))?.parse()?;
    let profiles = ours.get("profile").context("the workspace has no profiles")?.clone();
    let members = Vec::from(PROGRAMS.map(folder));
    let patches: BTreeMap<_, _> = LIBRARIES
        .into_iter()
        .map(|name| (name, BTreeMap::from([("path", folder(name))])))
        .collect();
    let manifest = toml::toml! {
        profile = profiles

        [workspace]
        members = members
        resolver = "3"

        [patch]
        crates-io = patches
    };
    std::fs::write(dist.join("Cargo.toml"), toml::to_string(&manifest)?)?;
    std::fs::copy(root().join("Cargo.lock"), dist.join("Cargo.lock"))?;

    // This keeps every version of the lock file, and drops what the packages do not use.
    let scratch = unpack(dist)?;
    succeed(cargo().args(["update", "--workspace", "--quiet"]).current_dir(&scratch))?;
    std::fs::copy(scratch.path().join("Cargo.lock"), dist.join("Cargo.lock"))?;
    println!("wrote target/dist/Cargo.toml and Cargo.lock");
    Ok(())
}

/// The folder that a package unpacks to.
fn folder(package: &str) -> String {
    format!("{package}-{VERSION}")
}

fn unpack(dist: &Path) -> anyhow::Result<TempDir> {
    let scratch = tempfile::tempdir()?;
    for name in LIBRARIES.iter().chain(&PROGRAMS) {
        let package = dist.join(format!("{}.crate", folder(name)));
        succeed(Command::new("tar").arg("-xzf").arg(package).current_dir(&scratch))?;
    }
    for file in ["Cargo.toml", "Cargo.lock"] {
        std::fs::copy(dist.join(file), scratch.path().join(file))?;
    }
    Ok(scratch)
}

fn install(dist: &Path, into: &Path) -> anyhow::Result<()> {
    let scratch = unpack(dist)?;
    for program in PROGRAMS {
        let mut install = cargo();
        install.current_dir(&scratch).env("CARGO_TARGET_DIR", scratch.path().join("target"));
        succeed(
            install.args(["install", "--locked", "--path", &folder(program), "--root"]).arg(into),
        )?;
    }
    Ok(())
}
