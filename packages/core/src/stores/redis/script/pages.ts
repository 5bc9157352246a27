// The pages of a record's long logs. They lie in the record's own value, and are read one by one as they are needed.
import type { Pages } from "../../../kernel/types.ts";
import { Bytes } from "../stored-format.ts";
import { type FullRecord, offsetOfPage } from "./full-record.ts";
import { EMPTY_LIST, type List, listIn, numberAt, spliced } from "./list.ts";
import { digits, redis, sub, unpackBytes } from "./lua.ts";

/** `recordOf` is asked only once a log needs pages, which most never do. */
export function pagesOf(recordOf: () => FullRecord): Pages {
  function read(page: number): List {
    const { key, pages } = recordOf();
    if (pages[page] === undefined) {
      const start = offsetOfPage(page);
      const bytes = redis.call<string>("GETRANGE", key, digits(start), digits(start + Bytes.Page - 1));
      const [size, from] = unpackBytes("<H", bytes, 1);
      pages[page] = listIn(sub(bytes, from, from + size - 1), 0);
    }
    return pages[page];
  }

  function write(page: number, list: List): void {
    const record = recordOf();
    record.pages[page] = list;
    record.writtenPages.add(page);
  }

  return {
    read,
    write,

    allocate() {
      const record = recordOf();
      const page = record.firstFreePage;
      if (page === 0) return ++record.pageCount;
      record.firstFreePage = numberAt(read(page), 0);
      return page;
    },

    free(page) {
      const record = recordOf();
      write(page, spliced(EMPTY_LIST, 0, 0, record.firstFreePage));
      record.firstFreePage = page;
    },
  };
}
