/** Each reply bounds the offset between the two clocks, so a slow one, whose bounds are wide, changes nothing. */
export declare class ServerClock {
    #private;
    now(): number;
    /** Whether another round trip is likely to tell the time much better. */
    get isRough(): boolean;
    /** Takes in a reply that has just come. @param {number} at Its time. @param {number} sent The local time of its command. */
    measure(at: number, sent: number): void;
}
