/-! The certificates for ladders and prisms, as text. They are `results/theorems/*.cert`, unpacked. Nothing trusts them. -/

namespace Mbd.Certificates

def ladder : String := include_str "Certificates/ladder.jsonl"

def prism : String := include_str "Certificates/prism.jsonl"

end Mbd.Certificates
