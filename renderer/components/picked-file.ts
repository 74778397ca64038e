import { decodeText } from '../../shared/support/text';

export async function bytesOfFile(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

export async function textOfFile(file: File): Promise<string> {
  return decodeText(await bytesOfFile(file), file.name);
}
