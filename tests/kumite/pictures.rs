//! Pictures in packs.

use crate::cards::between;
use crate::workbench::{Workbench, in_project};

pub fn plain_png(width: u32, height: u32, colour: [u8; 3]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&colour.repeat((width * height) as usize)).unwrap();
    bytes
}

pub struct Image {
    pub size: [u32; 2],
    pixels: Vec<u8>,
}

impl Image {
    pub fn read(bench: &Workbench, name: &str) -> Self {
        let file = std::io::Cursor::new(std::fs::read(bench.path(name)).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        Self { size: [frame.width, frame.height], pixels }
    }

    pub fn at(&self, x: u32, y: u32) -> &[u8] {
        &self.pixels[4 * (y * self.size[0] + x) as usize..][..3]
    }
}

fn blue_jpeg() -> Vec<u8> {
    std::fs::read(in_project("tests/examples/pictures/blue.jpg")).unwrap()
}

fn illustrated() -> Workbench {
    let bench = Workbench::new();
    let rules = "change fighter \"Goro\" { picture: goro.png }\nchange suit \"Kick\" { picture: art/goro.png }
        change technique \"Goro/Push\" { picture: \"art\\goro.png\" }\ndesign \"D\" { back: my back.jpg // mine\n}";
    bench.pack("p/p.kata", rules).write("p/art/goro.png", plain_png(40, 30, [0, 255, 0]));
    bench.write("p/My Back.JPG", blue_jpeg()).write("p/unused.png", "not a picture");
    bench
}

#[test]
fn pictures_reach_the_cards_from_a_folder_or_an_archive() {
    let bench = illustrated();
    bench.run("pack p -o shared.zip").succeeds();
    for pack in ["p", "shared.zip"] {
        bench.run(&format!("sheet arena goro --cards --png -o out --with {pack}")).succeeds();
        assert_eq!(Image::read(&bench, "out/001-goro.png").at(372, 300), [0, 255, 0]);
        assert_eq!(Image::read(&bench, "out/008-push.png").at(372, 400), [0, 255, 0]);
        assert!(matches!(Image::read(&bench, "out/back-1.png").at(5, 5), [0..=4, 0..=4, 250..=255]));
        std::fs::remove_dir_all(bench.path("out")).unwrap();
    }
}

#[test]
fn a_page_holds_each_picture_once_and_points_nowhere_else() {
    let bench = illustrated();
    let hostile = "design \"E\" { footer: </text><script>alert(1)</script><image href='elsewhere'/> }";
    let page = bench.write("p/q.kata", hostile).run("sheet arena --deck --backs --with p").succeeds().out;
    let targets = [between(&page, "href=\"", "\""), between(&page, "url(", ")")].concat();
    assert!(targets.iter().all(|it| it.starts_with('#') || it.starts_with("data:")));
    assert_eq!((page.matches("<image").count(), page.matches("<script").count()), (2, 0));
    assert!(!page.contains("(H1)") && !page.contains("House rules"));
}

#[test]
fn a_campaign_holds_no_pictures_and_finds_them_again() {
    let bench = illustrated();
    bench.type_in("system arena\nuse p\ncampaign c.json\ncampaign add goro\n").succeeds();
    assert!(!bench.read("c.json").contains("\"pictures\""));
    bench.run("sheet arena --cards --campaign c.json").succeeds().says(&["data:image/png"]);
}

#[test]
fn a_bad_picture_is_an_error_at_its_line_and_does_not_stop_play() {
    let (png, jpeg) = (plain_png(40, 30, [0, 255, 0]), blue_jpeg());
    let mut vast_jpeg = jpeg.clone();
    let frame = jpeg.windows(2).position(|it| it == [0xff, 0xc0]).unwrap();
    vast_jpeg[frame + 5..frame + 9].copy_from_slice(&[0xea, 0x60, 0xea, 0x60]);
    for (bytes, error) in [
        (png[..png.len() - 30].to_vec(), "is damaged"),
        (jpeg[..jpeg.len() - 30].to_vec(), "is damaged"),
        (Vec::new(), "neither a PNG nor a JPEG"),
        (b"<svg onload='alert(1)'/>".to_vec(), "neither a PNG nor a JPEG"),
        (plain_png(4097, 1, [0; 3]), "4097 × 1 pixels"),
        (vast_jpeg, "60000 × 60000 pixels"),
        ([png.clone(), vec![0; 8 << 20]].concat(), "over 8 MiB"),
    ] {
        let bench = illustrated();
        bench.write("p/art/goro.png", bytes).run("check p").fails(&[error, "p.kata:5"]);
        bench.run("sheet arena goro --cards --with p").fails(&[error]);
        bench.run("list arena fighter --with p").succeeds();
    }
}

#[test]
fn a_picture_comes_only_from_inside_a_pack() {
    let bench = illustrated();
    bench.write("outside.png", plain_png(1, 1, [0; 3]));
    for (name, error) in [
        ("../outside.png", "inside the pack"),
        ("/outside.png", "inside the pack"),
        ("\"https://example.invalid/goro.png\"", "inside the pack"),
        ("goro.svg", "a PNG or a JPEG"),
        ("outside.png", "has no picture outside.png"),
    ] {
        bench
            .write("p/q.kata", format!("change fighter \"Kano\" {{ picture: {name} }}"))
            .run("check p")
            .fails(&[error]);
    }
    bench.write("p/q.kata", "change keyword \"Stun\" { picture: goro.png }").run("check p").warns(&["has no card"]);
}
