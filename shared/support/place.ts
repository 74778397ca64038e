/** A spot in a file. Line and column count from 1, and a place without a column is the whole line. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column?: number;
}

/** As in `main.tf:12`. */
export const fileAndLine = ({ file, line }: Place): string => `${file}:${line}`;

/** As in `main.tf:12:3`, if it has a column. */
export const formatPlace = (place: Place): string =>
  place.column === undefined ? fileAndLine(place) : `${fileAndLine(place)}:${place.column}`;
