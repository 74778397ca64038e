import type { ProjectFile } from '../../shared/project/schema';

// Results are kept by the identity of what they came from, which a message between threads loses.

export function sameAsBefore<Value>(value: Value, before: Value | undefined): Value {
  return before !== undefined && JSON.stringify(value) === JSON.stringify(before) ? before : value;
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
