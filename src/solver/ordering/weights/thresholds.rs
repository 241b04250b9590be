Thresholds {
    sure: 256,
    lazy: 1536,
    guide: 2304,
    hopeless: 768,
    guide_margin: 1024,
    lookahead: 3072,
    lookahead_step: 900,
    lookahead_margin: 512,
    overlap: 64,
    quick_win: 5,
}
