import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Script } from 'node:vm';

// Compiling the bundle took a third of a short command, so the build leaves V8's bytecode beside each chunk.
// Nothing is written at run time. Another Node finds no bytecode of its own, and compiles as usual.

interface Chunk {
  readonly script: Script;
  readonly module: { exports: unknown };
}

const bytecodeOf = (path: string): string =>
  `${path}.${process.version}-${process.platform}-${process.arch}.v8`;

function readBytecode(path: string): Buffer | undefined {
  try {
    return readFileSync(bytecodeOf(path));
  } catch {
    return undefined;
  }
}

/** Loads the CommonJS chunks of one folder as `require` would, which takes no bytecode before Node 22. */
export class Chunks {
  private readonly loaded = new Map<string, Chunk>();
  private readonly requireBuiltIn: (id: string) => unknown;

  constructor(private readonly folder: string) {
    this.requireBuiltIn = createRequire(join(folder, 'main.cjs'));
  }

  readonly require = (id: string): unknown => {
    if (!id.startsWith('./')) return this.requireBuiltIn(id);
    const path = join(this.folder, id);
    return (this.loaded.get(path) ?? this.run(path)).module.exports;
  };

  private run(path: string): Chunk {
    const code = `(function(exports,require,module,__filename,__dirname){${readFileSync(path, 'utf8')}\n})`;
    const script = new Script(code, { filename: path, cachedData: readBytecode(path) });
    const chunk = { script, module: { exports: {} } };
    this.loaded.set(path, chunk);
    const body: unknown = script.runInThisContext();
    if (typeof body === 'function')
      Reflect.apply(body, chunk.module.exports, [
        chunk.module.exports,
        this.require,
        chunk.module,
        path,
        this.folder,
      ]);
    return chunk;
  }

  /** V8 compiles a function at its first call, so the build calls this once a command has run. */
  saveBytecode(): void {
    for (const [path, { script }] of this.loaded) writeFileSync(bytecodeOf(path), script.createCachedData());
  }
}
