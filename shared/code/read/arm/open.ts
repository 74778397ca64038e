import { textAt } from '../../../evaluate/arm/value';
import type { ReadProblem } from '../../resource-instance';
import { FileMemo } from '../file-memo';
import type { CodeFiles, Snapshot } from '../files';
import { fileDocument, openDocument, readOnly, type Opened } from './document';
import { hasParameterFileName, isCandidate, kindOf, type Kind } from './file-kinds';

export const startOf = (file: string): ReadProblem['place'] => ({ file, line: 1, column: 1 });

const kinds = new FileMemo<Kind | undefined>();

export function kindAt(from: Snapshot | CodeFiles, path: string): Kind | undefined {
  return kinds.get(from, path, (files) => {
    const text = isCandidate(path) ? files.read(path) : undefined;
    if (text !== undefined) return kindOf(path, text);
    return files.problemWith(path) !== undefined && hasParameterFileName(path) ? 'parameters' : undefined;
  });
}

/** Why a file is not at hand. */
export const absenceOf = (files: CodeFiles, path: string): ReadProblem => ({
  message: files.problemWith(path) ?? `${path} was not found in the folder.`,
  place: startOf(path),
});

export const isBuiltFromBicep = (file: Opened): boolean =>
  'value' in file && textAt(file.value, 'metadata', '_generator', 'name') === 'bicep';

const opened = new FileMemo<Opened>();

/** A JSON file. */
export function openAt(from: Snapshot | CodeFiles, path: string): Opened {
  return opened.get(from, path, (files) => {
    const text = files.read(path);
    if (text === undefined) return { problem: absenceOf(files, path) };
    const document = fileDocument(path, text);
    const file = openDocument(document);
    const reason = 'This is built from Bicep. Make the change in the Bicep file.';
    return isBuiltFromBicep(file) ? openDocument(readOnly(document, reason)) : file;
  });
}
