// The server's presets, which it writes into the page.

import type { RuleSet } from "continental-client";
import type { Presets } from "../rules/choice";
import { differences } from "../rules/choice";

export const presets: Presets = JSON.parse(document.getElementById("presets")?.textContent ?? "{}");

/** The options in which a table differs from plain Continental. */
export const houseRulesOf = (rules: RuleSet) => differences(rules, presets.continental);
