//! End-to-end tests: each runs the real `mbd` in a folder of its own. They need Unix.

#[cfg(target_os = "linux")]
mod address_space;
mod bad_input;
mod biases;
mod bounds;
mod bundles;
mod census;
mod certificates;
mod chart;
mod cluster;
mod columns;
mod explain;
mod export;
#[cfg(target_os = "linux")]
mod file_systems;
mod files;
mod games;
mod harness;
mod help;
mod keeping;
mod lean;
mod limits;
mod logarithms;
mod play;
mod polluted;
mod reasons;
mod reproduce;
mod resolver;
mod resolving_files;
mod rounds;
mod series;
mod split;
mod statements;
mod stopping;
mod submit;
mod sweeps;
mod theorems;
mod torture;
mod upkeep;
mod values;
mod variants;
mod write_ups;
