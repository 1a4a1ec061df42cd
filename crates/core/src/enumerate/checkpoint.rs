//! Checkpoints: saves a walk between two layers, and resumes it. `docs/enumerate.md` has the
//! format.

use std::io::{self, Read, Write};

use rtg_search::Monitor;

use super::enumeration::Enumeration;
use super::frames::{CheckpointError, Frame, FrameReader, FrameWriter};
use super::walker::StateSet;

const LAYERS_PER_FRAME: usize = 1 << 14;

impl Enumeration {
    /// Writes a checkpoint of this walk.
    pub fn save(&self, sink: impl Write) -> io::Result<()> {
        let mut writer = FrameWriter::new(sink)?;
        let fingerprint = self.fingerprint;
        let goal_depth = self.goal_depth;
        writer.write(&Frame::Header { fingerprint, goal_depth })?;
        for layers in self.layers.chunks(LAYERS_PER_FRAME) {
            writer.write(&Frame::Layers(layers.to_vec()))?;
        }
        if !self.is_complete() {
            for states in self.walker.export(StateSet::Layer) {
                writer.write(&Frame::Layer(states))?;
            }
            for states in self.walker.export(StateSet::Recalled) {
                writer.write(&Frame::Recalled(states))?;
            }
        }
        writer.write(&Frame::End)
    }

    /// Goes on from a checkpoint that was saved for the same puzzle, rules and symmetry.
    pub fn resume(mut self, source: impl Read, monitor: &Monitor) -> Result<Self, CheckpointError> {
        let mut reader = FrameReader::new(source)?;
        let Frame::Header { fingerprint, goal_depth } = reader.read()? else {
            return Err(misplaced());
        };
        if fingerprint != self.fingerprint {
            return Err(CheckpointError::Foreign);
        }
        self.goal_depth = goal_depth;
        self.layers = Vec::new();
        let mut frame = reader.read()?;
        while let Frame::Layers(layers) = frame {
            self.layers.extend(layers);
            frame = reader.read()?;
        }
        let depth = self.layers.len().checked_sub(1).ok_or_else(misplaced)?;
        self.walker.clear(depth as u32);
        loop {
            let imported = match frame {
                Frame::Layer(states) => self.walker.import(StateSet::Layer, &states),
                Frame::Recalled(states) => self.walker.import(StateSet::Recalled, &states),
                Frame::End => break,
                Frame::Header { .. } | Frame::Layers(_) => return Err(misplaced()),
            };
            imported
                .ok_or(CheckpointError::Damaged("it holds a state that this puzzle cannot have"))?;
            monitor.reserve(self.walker.bytes())?;
            frame = reader.read()?;
        }
        reader.finish()?;
        let has_its_layer = self.is_complete() || self.walker.width() as u64 == self.layers[depth];
        if !has_its_layer
            || self.layers.contains(&0)
            || goal_depth.is_some_and(|goal| goal as usize > depth)
        {
            return Err(CheckpointError::Damaged("its counts contradict each other"));
        }
        Ok(self)
    }
}

fn misplaced() -> CheckpointError {
    CheckpointError::Damaged("its frames are out of order")
}
