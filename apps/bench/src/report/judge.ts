import { chunk, median, sampleStandardDeviation } from "simple-statistics";
import type { Comparison, Measure, Rounds, Row, Target } from "../harness/row.ts";

export interface Line extends Comparison {
  /** The best of `against`. */
  rival: string | undefined;
  ours: number[];
  theirs: number[] | undefined;
  ratio: number | undefined;
  /** Undefined where there is no target. */
  met: boolean | undefined;
  /** Whether the rounds or the processes differ too much to put the result on one side of the target. */
  close: boolean;
}

export interface Result {
  row: Row;
  rounds: Rounds;
  lines: Line[];
}

export function series(rounds: Rounds, name: string, measure: Measure): number[] {
  return rounds[name].map((figures) => figures[measure] as number);
}

/** Half the width of the median's 95% confidence interval, taking rounds as independent and near normal. */
function margin(values: number[]): number {
  return values.length < 2 ? 0 : (1.96 * 1.25 * sampleStandardDeviation(values)) / Math.sqrt(values.length);
}

const bound = ({ atLeast, atMost }: Target) => atLeast ?? atMost;

export function judge(comparison: Comparison, rounds: Rounds, roundsPerProcess: number): Line {
  const { measure, of, against = [], over, atLeast } = comparison;
  const base = over === undefined ? undefined : series(rounds, over, measure);
  const figuresOf = (name: string) =>
    series(rounds, name, measure).map((figure, round) => figure - (base?.[round] ?? 0));
  const cost = (name: string) => median(figuresOf(name)) * (measure === "rate" ? -1 : 1);

  const rival = against.toSorted((a, b) => cost(a) - cost(b)).at(0);
  const ours = figuresOf(of);
  const theirs = rival === undefined ? undefined : figuresOf(rival);
  // Noise can leave a rival adding nothing, and no ratio to that means anything.
  const ratio = theirs && (median(theirs) > 0 ? median(ours) / median(theirs) : Number.NaN);
  const line = { ...comparison, rival, ours, theirs, ratio };

  const target = bound(comparison);
  if (target === undefined) return { ...line, met: undefined, close: false };
  const result = ratio ?? median(ours);
  const gaps = ours.map((figure, round) => figure - target * (theirs?.[round] ?? 1));
  const unsure = ratio !== undefined && (Number.isNaN(ratio) || gaps.length < 3);
  const sides = new Set(chunk(gaps, roundsPerProcess).map((ofProcess) => median(ofProcess) > 0));
  return {
    ...line,
    met: atLeast === undefined ? result <= target : result >= target,
    close: unsure || Math.abs(median(gaps)) < margin(gaps) || sides.size > 1,
  };
}
