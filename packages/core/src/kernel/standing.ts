import { type Ban, type Claim, type Counter, type Standing, Verdict } from "./types.ts";

function standingToChange(home: Counter, now: number): Standing {
  if (home.standing === undefined || now >= home.standing.expiresAt) {
    home.standing = { expiresAt: 0, blockedUntil: 0, lastBanMs: 0, strikes: 0, strikesEndAt: 0 };
  }
  return home.standing;
}

/** Blocks the caller for this long from now, in place of any earlier block. */
export function block(home: Counter, now: number, durationMs: number): void {
  const standing = standingToChange(home, now);
  standing.blockedUntil = now + durationMs;
  standing.expiresAt = Math.max(standing.expiresAt, standing.blockedUntil);
}

/** Counts a refusal towards a ban, and starts the ban if that was the last one it needed. */
export function strike(claim: Claim, ban: Ban, now: number): void {
  const standing = standingToChange(claim.home, now);
  if (now >= standing.strikesEndAt) {
    standing.strikes = 0;
    standing.strikesEndAt = now + ban.withinMs;
  }
  standing.strikes++;
  standing.expiresAt = Math.max(standing.expiresAt, standing.strikesEndAt);
  if (standing.strikes < ban.after) return;

  standing.lastBanMs = Math.min(ban.maxMs, Math.max(ban.forMs, 2 * standing.lastBanMs));
  standing.blockedUntil = now + standing.lastBanMs;
  standing.strikesEndAt = 0;
  // Another ban counts as a repeat until the caller has kept quiet for as long as the longest ban.
  standing.expiresAt = standing.blockedUntil + Math.max(ban.maxMs, ban.withinMs);
  claim.verdict = Verdict.Banned;
  claim.mark = standing.lastBanMs;
  claim.waitMs = Math.max(claim.waitMs, standing.lastBanMs);
}
