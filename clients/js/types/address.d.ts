export declare const DEFAULT_SERVER = "http://127.0.0.1:8765";
/**
 * Takes an http(s) or ws(s) URL, HOST, HOST:PORT, or a table's link. `server` is an http(s) URL in one spelling, with
 * no slash at its end. `table` is empty if none was named.
 * @param {string} text
 * @returns {{server: string, table: string}}
 */
export declare function parseAddress(text: string): {
    server: string;
    table: string;
};
/** Takes a table's id or its link. The link's host is not looked at: one server goes by many names. @param {string} text */
export declare function tableIdOf(text: string): string;
