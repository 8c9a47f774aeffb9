/** The package's version, which a test keeps true. Only the release that wrote an instance's state can read it. */
export const RELEASE = "0.2.0";
