export function sharesConnections(): boolean;
/** One stream's standing among those of every tab. */
export class Crowding {
    /** @param {() => void} onCrowded */
    constructor(onCrowded: () => void);
    get isCrowded(): boolean;
    goFirst(): void;
    close(): void;
    #private;
}
