import { Unknown, type Datum } from '../../evaluate/datum';
import { gap, masked, piecesOf } from '../../evaluate/datum-paths';

/** For a reference, the ID that the code gives the thing. Anything else is given back. */
export function azureIdOf(datum: Datum): Datum {
  return (
    (datum instanceof Unknown && !datum.parts && datum.cause.kind === 'reference' && datum.cause.id) || datum
  );
}

/** The name that follows a segment of a resource ID, if it is known. */
export function idPart(id: Datum, segment: string): string | undefined {
  const parts = masked(id).trim().split('/');
  const at = parts.findIndex((part) => part.toLowerCase() === segment.toLowerCase());
  const name = at < 0 ? undefined : parts[at + 1];
  return name && !name.includes(gap) ? name : undefined;
}

/** Equal for two strings that are the same to Azure, whatever their unknown pieces turn out to be. */
export function signatureOf(datum: Datum): string {
  const spell = (piece: string | Unknown): string =>
    piece instanceof Unknown
      ? `${gap}${JSON.stringify([piece.cause, piece.place]).replaceAll('/', '|')}`
      : piece.toLowerCase();
  return piecesOf(datum).map(spell).join('').trim();
}

/** Of a child resource's name or an ID. */
export const lastSegmentOf = (text: string): string => text.slice(text.lastIndexOf('/') + 1);
