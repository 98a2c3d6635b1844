import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { crc32 } from "node:zlib";
import { sha256 } from "../digest.js";
import { isMissing } from "../failures.js";

const CHUNK_BYTES = 64 * 1024;
const TAIL_BYTES = 4096;
const LF = 0x0a;

/** What a file looked like, to tell growth from replacement later. */
export interface FileMark {
  inode: number;
  size: number;
  tail: string;
}

export interface Line {
  offset: number;
  /** Just past its LF. */
  end: number;
  /** Valid only until the next line is taken. */
  text(): string;
  /** The same whenever this line is read again, unless the file was changed there. */
  fingerprint(): string;
}

/**
 * A transcript as long as it was when opened. Reads are synchronous: from the page cache that is several times
 * quicker than a trip through the thread pool, and long jobs pace themselves.
 */
export class TranscriptFile {
  private constructor(
    private readonly fd: number,
    readonly inode: number,
    readonly size: number,
  ) {}

  /** Null if it does not exist. */
  static open(path: string): TranscriptFile | null {
    let fd: number;
    try {
      // Opening a pipe would otherwise block the whole process.
      fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    } catch (error) {
      if (isMissing(error)) return null;
      throw error;
    }
    const stats = fstatSync(fd);
    if (stats.isFile()) return new TranscriptFile(fd, stats.ino, stats.size);
    closeSync(fd);
    throw new Error(`${path} is not a regular file`);
  }

  close(): void {
    closeSync(this.fd);
  }

  mark(size: number = this.size): FileMark {
    return { inode: this.inode, size, tail: sha256(this.#bytes(Math.max(0, size - TAIL_BYTES), size)) };
  }

  /** Whether what was seen at `mark` is still there. */
  continues(mark: FileMark): boolean {
    return this.size >= mark.size && this.mark(mark.size).tail === mark.tail;
  }

  /** Whole lines that end by `to`. Only LF ends one: JSON may hold U+2028, and a last line may be half written. */
  *lines(from: number, to: number = this.size): Generator<Line> {
    const limit = Math.min(to, this.size);
    const chunk = Buffer.allocUnsafe(Math.max(0, Math.min(CHUNK_BYTES, limit - from)));
    let offset = from;
    for (let base = from; base < limit;) {
      const length = readSync(this.fd, chunk, 0, Math.min(chunk.length, limit - base), base);
      if (length === 0) return;
      for (let at = chunk.indexOf(LF); at !== -1 && at < length; at = chunk.indexOf(LF, at + 1)) {
        const [start, stop, chunkStart] = [offset, base + at, base];
        offset = stop + 1;
        yield {
          offset: start,
          end: offset,
          text: () =>
            start >= chunkStart
              ? chunk.toString("utf8", start - chunkStart, stop - chunkStart)
              : this.#bytes(start, stop).toString(),
          fingerprint: () => this.#fingerprint(start, stop),
        };
      }
      base += length;
    }
  }

  /** What stands after the last LF, for a file that nobody is writing. */
  rest(offset: number): Line {
    const text = (): string => this.#bytes(offset, this.size).toString();
    return { offset, end: this.size, text, fingerprint: () => this.#fingerprint(offset, this.size) };
  }

  #fingerprint(from: number, to: number): string {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    let checksum = 0;
    for (let at = from; at < to; at += CHUNK_BYTES) {
      const length = readSync(this.fd, chunk, 0, Math.min(CHUNK_BYTES, to - at), at);
      checksum = crc32(chunk.subarray(0, length), checksum);
    }
    return `${this.inode} ${from} ${to} ${checksum}`;
  }

  #bytes(from: number, to: number): Buffer {
    const bytes = Buffer.allocUnsafe(to - from);
    return bytes.subarray(0, readSync(this.fd, bytes, 0, bytes.length, from));
  }
}

/** Runs a job on the open file, or gives null if it does not exist. */
export async function withFile<T>(
  path: string,
  job: (file: TranscriptFile) => T | Promise<T>,
): Promise<T | null> {
  const file = TranscriptFile.open(path);
  if (!file) return null;
  try {
    return await job(file);
  } finally {
    file.close();
  }
}
