// What motion matching has measured of a clip, as JSON: for each survey, its numbers as text. Each channel in turn has
// its second differences there, which are small.
// oxlint-disable-next-line triple-slash-reference -- No import can bring in a `declare module`.
/// <reference path="../graph/instance/vlq.d.ts" />
import { decode, encode } from "vlq";
import { refuseDamaged, SURVEY_CHANNELS } from "./pack-format.ts";

function writeSurvey(survey: Int32Array): string {
  const differences: number[] = [];
  for (let channel = 0; channel < SURVEY_CHANNELS; channel++)
    for (let at = channel; at < survey.length; at += SURVEY_CHANNELS)
      differences.push(survey[at]! - 2 * (survey[at - SURVEY_CHANNELS] ?? 0) + (survey[at - 2 * SURVEY_CHANNELS] ?? 0));
  return encode(differences);
}

function readSurvey(text: string): Int32Array {
  const differences = decode(text);
  const survey = new Int32Array(differences.length);
  for (let channel = 0, next = 0; channel < SURVEY_CHANNELS; channel++)
    for (let at = channel, value = 0, change = 0; at < survey.length; at += SURVEY_CHANNELS)
      survey[at] = value += change += differences[next++]!;
  return survey;
}

export function writeSurveys(surveys: readonly { readonly key: string; readonly survey: Int32Array }[]): Uint8Array {
  const byKey = new Map(surveys.map(({ key, survey }) => [key, writeSurvey(survey)]));
  return new TextEncoder().encode(JSON.stringify([...byKey]));
}

export function readSurveys(bytes: Uint8Array): Map<string, Int32Array> {
  try {
    const entries = JSON.parse(new TextDecoder().decode(bytes)) as [string, string][];
    return new Map(entries.map(([key, text]) => [key, readSurvey(text)]));
  } catch {
    return refuseDamaged();
  }
}
