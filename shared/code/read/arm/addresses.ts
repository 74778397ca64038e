/** Keeps addresses unique where names repeat, as unknown ones do. */
export class Addresses {
  private readonly uses = new Map<string, number>();

  claim(address: string): string {
    const count = (this.uses.get(address) ?? 0) + 1;
    this.uses.set(address, count);
    return count > 1 ? `${address}#${count}` : address;
  }
}
