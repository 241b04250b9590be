Thresholds {
    sure: 256,
    lazy: 1536,
    guide: 1792,
    hopeless: 768,
    guide_margin: 384,
    give_up: 1280,
    rival: 512,
    patience: 128,
    trifle: 768,
    quick_win: 50,
}
