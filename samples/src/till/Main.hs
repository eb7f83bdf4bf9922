-- A shop that keeps a running total of each product's sales.
module Main (main) where

import Data.List (foldl')
import qualified Data.Map.Strict as Map
import Debug.Trace (traceMarkerIO)
import Ledger

catalogue :: Int -> Map.Map Int String
catalogue size = Map.fromList [(item, "product " ++ show item) | item <- [0 .. size - 1]]

sales :: Int -> [(Int, Int)]
sales count = [(n * 7919 `mod` 500, n `mod` 90) | n <- [1 .. count]]

main :: IO ()
main = do
  let names = catalogue 8000
  print (sum (fmap length names))
  traceMarkerIO "open"
  let ledger = foldl' record Map.empty (sales 150000)
  print (Map.size ledger)
  traceMarkerIO "close"
  putStrLn (names Map.! bestSeller ledger)
