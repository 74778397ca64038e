import { tokensIn } from '../../shared/code/read/weight';

/** The size of a source so far. It tells that there is too much code before any of it is parsed. */
export class SourceTally {
  characters = 0;
  private tokens = 0;
  private uncounted: (readonly [path: string, text: string])[] = [];
  private uncountedCharacters = 0;

  constructor(private readonly mostTokens: number) {}

  /** False if the file's tokens go past the limit. It is then not added. */
  add(path: string, text: string): boolean {
    // Most sources are too short to be worth counting.
    if (this.tokens + this.uncountedCharacters + text.length <= this.mostTokens) {
      this.uncounted.push([path, text]);
      this.uncountedCharacters += text.length;
    } else {
      for (const file of this.uncounted) this.tokens += tokensIn(...file);
      [this.uncounted, this.uncountedCharacters] = [[], 0];
      const count = tokensIn(path, text);
      if (count > 0 && this.tokens + count > this.mostTokens) return false;
      this.tokens += count;
    }
    this.characters += text.length;
    return true;
  }
}
