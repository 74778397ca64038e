import type { ProjectFile } from '../../shared/project/schema';
import { sameJson } from '../../shared/support/json';

// Results are kept by the identity of what they came from, which a message between threads loses.

export function sameAsBefore<Value>(value: Value, before: Value | undefined): Value {
  return before !== undefined && sameJson(value, before) ? before : value;
}

export function sharingWith(file: ProjectFile, before: ProjectFile | null | undefined): ProjectFile {
  return {
    ...file,
    roots: sameAsBefore(file.roots, before?.roots),
    ringOf: sameAsBefore(file.ringOf, before?.ringOf),
    schedulesInCode: sameAsBefore(file.schedulesInCode, before?.schedulesInCode),
    freezes: sameAsBefore(file.freezes, before?.freezes),
    schedules: file.schedules.map((entry, index) => sameAsBefore(entry, before?.schedules[index])),
  };
}
