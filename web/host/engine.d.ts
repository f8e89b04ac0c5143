// The script that emscripten writes, as scripts/web-player.sh has it configured, and what library.js finds inside it.

declare module "engine" {
  export interface FileNode {
    name: string;
    parent: FileNode;
    mode: number;
    mtime: number;
    usedBytes: number;
    contents: Uint8Array | Record<string, FileNode> | null;
    node_ops: {
      mknod(folder: FileNode, name: string, mode: number, device: number): FileNode;
      rename(node: FileNode, folder: FileNode, name: string): void;
      unlink(folder: FileNode, name: string): void;
      rmdir(folder: FileNode, name: string): void;
      setattr(node: FileNode, changes: { size?: number }): void;
    };
    stream_ops: {
      write(stream: { node: FileNode }, bytes: Int8Array, offset: number, length: number, at: number, own: boolean): number;
    };
  }

  export interface FileSystem {
    ErrnoError: new (code: number) => Error;
    root: FileNode;
    create(path: string): FileNode;
    mkdirTree(path: string): void;
    chdir(path: string): void;
    unlink(path: string): void;
    utime(path: string, accessed: number, modified: number): void;
    writeFile(path: string, bytes: Uint8Array, options?: { canOwn: boolean }): void;
    getPath(node: FileNode): string;
    isDir(mode: number): boolean;
  }

  export interface Page {
    ask(request: Uint8Array): number;
    answer: Uint8Array;
    now(): number;
    requestRefresh(): void;
    hasNewInput(): boolean;
    hasGamepads(): boolean;
    exit(code: number): never;
  }

  export interface Engine {
    FS: FileSystem;
    GL: { registerContext(gl: WebGL2RenderingContext, options: object): number; makeContextCurrent(id: number): void };
    ENV: Record<string, string>;
    HEAPF32: Float32Array;
    callMain(args: string[]): number;
    _advance_game(isRefresh: boolean, isUrgent: boolean): number;
    _mix_sound(rate: number, frames: number): number;
  }

  export default function createEngine(settings: {
    page: Page;
    thisProgram: string;
    stdin(): null;
    print(line: string): void;
    printErr(line: string): void;
    preRun: ((engine: Engine) => void)[];
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
  }): Promise<Engine>;
}

declare function addToLibrary(functions: Record<string, (...numbers: number[]) => unknown>): void;
declare const Module: { page: import("engine").Page };
declare const HEAPU8: Uint8Array;
declare function _fflush(stream: number): number;
